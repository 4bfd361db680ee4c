package dev.unstack.verifier.compare;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.verifier.measure.trace.Selection;
import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.measure.trace.Tracer;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Probe;
import java.util.ArrayList;
import java.util.List;

/** Runs a program as far as the last of some steps, and records those. */
record TraceJob(OwnEngine engine, Selection selection) implements Job<Trace> {
    @Override
    public Trace perform(InProcess runner) {
        List<Step> steps = new ArrayList<>();
        Tracer tracer = new Tracer(selection, steps::add);
        runner.watchedBy(new Probe() {
                    @Override
                    public VmOptions configure(VmOptions options) {
                        return options.withObserver(tracer);
                    }
                })
                .run(engine, Limits.NONE);
        tracer.finish();
        return new Trace(selection.skip(), steps, tracer.isCut());
    }

    @Override
    public Class<Trace> resultType() {
        return Trace.class;
    }
}
