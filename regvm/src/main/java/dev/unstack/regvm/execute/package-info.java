/**
 * What every engine shares while a method runs: frames, operations, probes, and the life of a program.
 *
 * <p>Read {@link dev.unstack.regvm.execute.Engine} and {@link dev.unstack.regvm.execute.Interpreter}, then
 * {@link dev.unstack.regvm.execute.Frame} and {@link dev.unstack.regvm.execute.Operation}. No arithmetic of the
 * guest's is done here.
 */
@NullMarked
package dev.unstack.regvm.execute;

import org.jspecify.annotations.NullMarked;
