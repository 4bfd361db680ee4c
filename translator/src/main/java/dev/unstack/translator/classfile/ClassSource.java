package dev.unstack.translator.classfile;

import org.jspecify.annotations.Nullable;

/** Where the bytes of guest classes come from. Implementations must be safe across threads. */
@FunctionalInterface
public interface ClassSource {
    /**
     * The class file of this name, or null if there is none.
     *
     * @throws BadInputException if there is one, but it cannot be read
     */
    byte @Nullable [] read(String internalName);
}
