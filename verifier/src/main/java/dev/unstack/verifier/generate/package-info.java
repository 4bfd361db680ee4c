/**
 * Makes valid, terminating, deterministic programs from a seed, directly as bytecode.
 *
 * <p>Start at {@link dev.unstack.verifier.generate.GeneratedProgram}. {@code ProgramBuilder} lays out the classes, and
 * {@code Statements} and {@code Expressions} fill each method by recursive descent. Three rules hold throughout:
 *
 * <ul>
 *   <li><b>Valid:</b> a local has one type while it is in scope, and is assigned where it is declared.
 *   <li><b>Terminating:</b> every backward edge spends a counter that no other code assigns, and a method calls only
 *       methods finished before it, or itself with a smaller depth.
 *   <li><b>Deterministic:</b> no identity hash, clock, thread or NaN payload reaches the result.
 * </ul>
 */
@NullMarked
package dev.unstack.verifier.generate;

import org.jspecify.annotations.NullMarked;
