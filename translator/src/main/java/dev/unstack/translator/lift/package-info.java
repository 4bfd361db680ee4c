/**
 * From verified bytecode to SSA. {@code BytecodeGraph} finds the blocks, {@code BlockLifter} runs each one on a stack
 * of symbolic values, and {@link dev.unstack.translator.lift.Lifter}, the place to start, joins the results.
 */
@NullMarked
package dev.unstack.translator.lift;

import org.jspecify.annotations.NullMarked;
