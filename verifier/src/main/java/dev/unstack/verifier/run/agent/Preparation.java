package dev.unstack.verifier.run.agent;

import dev.unstack.regvm.patch.Patch;
import java.io.IOException;
import java.util.List;

/**
 * Something to do in a new JVM before its program starts. An implementation is a public class with a public
 * constructor without parameters. Of our libraries it may use ASM's core alone.
 */
public interface Preparation {
    /** Prepares this JVM, and returns the patches to install in it. */
    List<Patch> prepare(String argument) throws IOException;

    /** A preparation and its argument, as the parent names them. */
    record Request(Class<? extends Preparation> type, String argument) {}
}
