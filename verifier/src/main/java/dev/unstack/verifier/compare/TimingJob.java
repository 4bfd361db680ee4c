package dev.unstack.verifier.compare;

import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.OwnEngine;

/** Takes warmed-up times on one engine. */
record TimingJob(OwnEngine engine) implements Job<Timing> {
    @Override
    public Timing perform(InProcess runner) {
        return new TimedRounds(runner, engine).take();
    }

    @Override
    public Class<Timing> resultType() {
        return Timing.class;
    }
}
