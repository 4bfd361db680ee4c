/**
 * The register interpreter.
 *
 * <p>Read {@link dev.unstack.regvm.interpreter.RegisterLoop} first, with the opcodes of {@link
 * dev.unstack.regvm.interpreter.Quick} beside it. {@link dev.unstack.regvm.interpreter.Quickener} and {@link
 * dev.unstack.regvm.interpreter.GeneralStep} turn each register instruction into one of those when it first runs.
 */
@NullMarked
package dev.unstack.regvm.interpreter;

import org.jspecify.annotations.NullMarked;
