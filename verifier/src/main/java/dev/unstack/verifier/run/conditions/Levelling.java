package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.verifier.run.agent.Preparation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Puts this JVM under {@link Conditions}, for the rest of its life. */
public final class Levelling implements Preparation {
    /** Like the patches that they serve, these belong to the process. */
    private static final List<Runnable> RESTARTS = new CopyOnWriteArrayList<>();

    @Override
    public List<Patch> prepare(String argument) throws IOException {
        String[] words = argument.split(" ", 2);
        Conditions conditions = Conditions.parse(words[0]);
        var notes = new Notes(words[1]);
        var clock = new VirtualClock(conditions, notes);
        var threads = new ProgramThreads(notes);
        var seeds = new Seeds(threads, notes);
        RESTARTS.addAll(List.of(clock::restart, threads::restart, seeds::restart));

        List<Patch> patches = new ArrayList<>(clock.patches());
        patches.addAll(new Waiting(conditions, clock, notes).patches());
        patches.addAll(threads.patches());
        patches.addAll(new Schedule(conditions).patches());
        patches.addAll(seeds.patches());
        patches.addAll(new Introspection(notes).patches());
        return patches;
    }

    /**
     * Sets the clock, the seeds and the thread ids back, in a JVM that runs one program after another. Under natural
     * conditions it does nothing.
     */
    public static void restart() {
        RESTARTS.forEach(Runnable::run);
    }
}
