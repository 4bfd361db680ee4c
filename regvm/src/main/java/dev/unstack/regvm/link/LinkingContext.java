package dev.unstack.regvm.link;

import java.lang.invoke.MethodHandle;

/** What linking needs of the VM that it serves. Nothing in this package knows how a method is run. */
public interface LinkingContext {
    MethodArea methodArea();

    /** Whether the engine runs the JDK's Java code too, as {@link JdkClass}es. */
    boolean executesJdk();

    /** Tells of a class before any instance of it exists. */
    void classLoaded(GuestClass loaded);

    void runInitialiser(GuestMethod initialiser);

    /** A handle of the method's erased type that interprets it. */
    MethodHandle interpreting(GuestMethod method);

    /** Tells of a method or constructor of the host before guest code first calls it, or gets a handle to it. */
    void willUse(Class<?> owner, String name);

    /** The field that guest code gets when it names a field of {@link System}. */
    RuntimeField systemField(RuntimeField named);

    /** Gives guest stack traces to an exception and its causes, unless they have them already. */
    void adopt(Throwable exception);
}
