package dev.unstack.verifier.run.conditions;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.verifier.run.agent.Preparation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Fixes the seeds of this JVM's generators, and the order of {@code Set.of}, but leaves its clocks alone. */
public final class Seeding implements Preparation {
    /** Takes the file for its notes. */
    @Override
    public List<Patch> prepare(String argument) throws IOException {
        var notes = new Notes(argument);
        var threads = new ProgramThreads(notes);
        List<Patch> patches = new ArrayList<>(threads.patches());
        patches.addAll(new Seeds(threads, notes).patches());
        return patches;
    }
}
