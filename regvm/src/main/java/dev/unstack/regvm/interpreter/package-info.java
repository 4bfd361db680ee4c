/**
 * The register interpreter.
 *
 * <p>Read {@link dev.unstack.regvm.interpreter.RegisterLoop} first. Most of its opcodes are defined by the method of
 * the same name in {@code Arithmetic}, {@code Memory} or {@code Branches}. {@link
 * dev.unstack.regvm.interpreter.Quickener} and {@link dev.unstack.regvm.interpreter.GeneralStep} turn each register
 * instruction into one of those when it first runs.
 */
@NullMarked
package dev.unstack.regvm.interpreter;

import org.jspecify.annotations.NullMarked;
