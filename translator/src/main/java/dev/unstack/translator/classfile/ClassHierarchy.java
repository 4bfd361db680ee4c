package dev.unstack.translator.classfile;

import java.util.List;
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

    /** {@return whether the runtime would run a guest's method from its bytecode, so that a pass may copy that} */
    default boolean mayInline(MethodInfo method) {
        return true;
    }

    /** {@return whether neither modules nor a class loader can keep the first class from resolving the second} */
    default boolean letsResolve(ClassFile user, ClassFile named) {
        return true;
    }

    /**
     * {@return whether a running program has initialised the class to the end, without error} Passes rely on a yes,
     * and a no is always safe.
     */
    default boolean isInitialised(ClassFile file) {
        return false;
    }

    /**
     * {@return the guest classes and interfaces loaded so far that directly extend or implement this one, oldest
     * first} More may come, so this serves only to guess the target of a call.
     */
    default List<ClassFile> loadedSubtypes(String internalName) {
        return List.of();
    }

    /** {@return the number in a static field of a class that {@link #isInitialised is initialised}, or else null} */
    default @Nullable Constant staticValue(FieldInfo field) {
        return null;
    }

    /** The classes of the running JDK, and behind them those of the source. Answers are cached. */
    static ClassHierarchy of(ClassSource source) {
        return new SourceHierarchy(source);
    }
}
