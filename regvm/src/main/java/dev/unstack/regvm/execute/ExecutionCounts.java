package dev.unstack.regvm.execute;

import java.util.Arrays;

/** How often the instructions of one method had run at some moment. All are zero unless the VM counts. */
public final class ExecutionCounts {
    final long[] executed;
    final long[] thrown;
    final long[] dispatched;
    long entered;
    long hostCalls;

    ExecutionCounts(int instructionCount) {
        executed = new long[instructionCount];
        thrown = new long[instructionCount];
        dispatched = new long[instructionCount];
    }

    /** How often the method was entered. */
    public long entered() {
        return entered;
    }

    /** How many of the method's calls ran on the host. */
    public long hostCalls() {
        return hostCalls;
    }

    /** How often an instruction was started. */
    public long executed(int index) {
        return executed[index];
    }

    /** How many instructions were started in all. */
    public long total() {
        return Arrays.stream(executed).sum();
    }

    /** How often an instruction ended in an exception, and so wrote no result. */
    public long thrown(int index) {
        return thrown[index];
    }

    /**
     * How often the interpreter dispatches on an instruction, with no probes and once all is quickened. It does not for
     * a later part of a superinstruction, for what it has folded into a constant, or for a jump that linking has taken.
     */
    public long dispatched(int index) {
        return dispatched[index];
    }
}
