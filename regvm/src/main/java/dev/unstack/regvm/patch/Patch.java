package dev.unstack.regvm.patch;

/**
 * A hook, and the place in the JDK where it runs.
 *
 * @param owner the binary name of a class of the JDK, such as {@code java.lang.Runtime}
 * @param method a name and the start of a descriptor: {@code exit(I)V} is one method, {@code exit(} all its overloads
 * @param required whether a JDK without such a method is an error
 */
public record Patch(String owner, String method, Place place, Hook hook, boolean required) {
    /** Where in a method a hook runs. */
    public enum Place {
        ENTRY,
        RETURN,
        BEFORE_CALL,
        INSTEAD_OF_CALL;

        boolean isACall() {
            return this == BEFORE_CALL || this == INSTEAD_OF_CALL;
        }
    }

    /**
     * Runs on any thread of the process, the JDK's too. What it throws, the patched method throws. A hook that calls
     * its own method, even by loading a class, is entered again.
     */
    @FunctionalInterface
    public interface Hook {
        void run(Invocation invocation) throws Throwable;
    }

    /**
     * A hook that runs before the method's body. It may change the arguments, or give a result and so skip the body. A
     * native method loses its body, so there the hook must give a result; a constructor cannot be skipped.
     */
    public static Patch before(String owner, String method, Hook hook) {
        return new Patch(owner, method, Place.ENTRY, hook, true);
    }

    /**
     * A hook that runs when the body returns normally, and may replace the result. It sees the parameters as the body
     * has left them.
     */
    public static Patch after(String owner, String method, Hook hook) {
        return new Patch(owner, method, Place.RETURN, hook, true);
    }

    /**
     * A hook that takes the place of the owner's calls of a method, which may be of any class and is left as it is. So
     * the hook can call it, even if it is native. The hook must give a result, unless the method is void.
     */
    public static Patch insteadOfCalls(String owner, String method, Hook hook) {
        return new Patch(owner, method, Place.INSTEAD_OF_CALL, hook, true);
    }

    /** A hook that may change the arguments of the owner's calls of a method. It is not given the receiver. */
    public static Patch beforeCalls(String owner, String method, Hook hook) {
        return new Patch(owner, method, Place.BEFORE_CALL, hook, true);
    }

    /** Asked for each call in a class, so it joins no strings. */
    boolean matches(String name, String descriptor) {
        int length = name.length();
        return method.startsWith(name) && descriptor.regionMatches(0, method, length, method.length() - length);
    }

    /** The same patch, for a class or method that only some JDKs have. */
    public Patch ifPresent() {
        return new Patch(owner, method, place, hook, false);
    }
}
