/**
 * Compiles register code to JVM bytecode, of which HotSpot makes machine code. Each method becomes one static method
 * of a class of its own, in the guest's loader and package.
 *
 * <p>Start at {@link dev.unstack.regvm.jit.emit.Backend}, then read {@link dev.unstack.regvm.jit.emit.MethodWriter}.
 * An instruction whose names are resolved already becomes plain bytecode. Any other becomes a {@link
 * dev.unstack.regvm.jit.emit.LazySite}, which the runtime links when it first runs.
 */
@NullMarked
package dev.unstack.regvm.jit.emit;

import org.jspecify.annotations.NullMarked;
