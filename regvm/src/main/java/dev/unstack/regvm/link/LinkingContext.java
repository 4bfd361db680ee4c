package dev.unstack.regvm.link;

import dev.unstack.translator.classfile.Constant;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;

/** What linking needs of the VM that it serves. Nothing in this package knows how a method is run. */
public interface LinkingContext {
    MethodArea methodArea();

    /** Tells of a class before any instance of it exists. */
    void classLoaded(GuestClass loaded);

    void runInitialiser(GuestMethod initialiser);

    /** A handle of the method's erased type that interprets it. */
    MethodHandle interpreting(GuestMethod method);

    /**
     * The handle to give {@code LambdaMetafactory} as the body of a lambda or method reference.
     *
     * @param resolved what the constant resolved to
     * @param site the type of the call site, whose parameters are the captured values
     */
    MethodHandle lambdaBody(GuestClass caller, Constant.Handle constant, MethodHandle resolved, MethodType site);

    /** The field that guest code gets when it names a field of {@link System}. */
    RuntimeField systemField(RuntimeField named);

    /** Gives guest stack traces to an exception and its causes, unless they have them already. */
    void adopt(Throwable exception);
}
