package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;

/** Hears of guesses that turn out wrong. Compiled code stays correct either way: it makes the real call. */
public interface Events {
    /** Whether compiled code is to report its guards, which costs a little. */
    boolean watchesGuards();

    /** A guard has met a receiver that it was not made for, for the first time. */
    void guardFailed(GuestMethod compiled, GuestMethod hoped, Class<?> receiver);

    /** A class has been loaded that overrides a method which compiled code took to be final. */
    void overridden(GuestMethod method, GuestClass loaded);
}
