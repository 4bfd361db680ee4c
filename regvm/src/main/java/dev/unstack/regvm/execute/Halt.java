package dev.unstack.regvm.execute;

/** Unwinds a thread whose VM has ended. No guest handler sees it, just as none runs after a real exit. */
public final class Halt extends Error {
    private static final long serialVersionUID = 1;

    Halt() {
        super("the virtual machine has ended", null, false, false);
    }
}
