package dev.unstack.regvm.execute;

import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;

/** A bytecode of a method, with the call through which that method was inlined, if it was. An unknown line is -1. */
public record Location(
        MethodInfo method, int offset, int line, @Nullable Location caller) {}
