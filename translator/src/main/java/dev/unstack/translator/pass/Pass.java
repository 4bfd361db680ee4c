package dev.unstack.translator.pass;

import dev.unstack.translator.ir.Function;

/**
 * A transformation of the IR that leaves what a program observes as it was.
 *
 * <p>One instance serves many functions on many threads at once, so it keeps no state of its own. A plug-in jar offers
 * its passes as {@link java.util.ServiceLoader} providers of this interface.
 */
public interface Pass {
    /** {@return the name by which {@code --passes} and {@code --after} know this pass} */
    String name();

    /**
     * Transforms a function in place. It is valid and has no unreachable block, and must be left so.
     *
     * @return whether anything changed
     */
    boolean run(Function function, PassContext context);
}
