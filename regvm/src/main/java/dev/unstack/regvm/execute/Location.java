package dev.unstack.regvm.execute;

import dev.unstack.regvm.unsafe.HostOptions;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.verify.NullPointerMessage;
import org.jspecify.annotations.Nullable;

/** A bytecode of a method, with the call through which that method was inlined, if it was. An unknown line is -1. */
public record Location(
        MethodInfo method, int offset, int line, @Nullable Location caller) {
    /** The message for a null operand of this bytecode. Finding it analyses the whole method. */
    public @Nullable String nullMessage() {
        return HostOptions.DESCRIBES_NULLS ? NullPointerMessage.at(method, offset) : null;
    }
}
