package dev.unstack.translator.classfile;

import org.jspecify.annotations.Nullable;

/** A view of other classes that never loads or initialises one. Safe across threads. */
public interface ClassHierarchy {
    /** The longest chain of supertypes that is followed. Real programs stay under 20. */
    int MAX_DEPTH = 1000;

    /** The class of this name, or null if it is missing, malformed or not known yet. */
    @Nullable
    ClassFile find(String internalName);

    /** Whether the class is part of the program, and not of the JDK. False for an unknown class. */
    boolean isGuest(String internalName);

    /** The classes of the running JDK, and behind them those of the source. Answers are cached. */
    static ClassHierarchy of(ClassSource source) {
        return new SourceHierarchy(source);
    }
}
