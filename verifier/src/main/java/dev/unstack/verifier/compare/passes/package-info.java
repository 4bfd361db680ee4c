/**
 * Finds what each step of the pipeline does for one program: what it changes in the IR, and how many executed
 * instructions that saves. Every figure is counted, in a run whose pipeline stops after that step.
 *
 * <p>Start at {@link dev.unstack.verifier.compare.passes.StepsJob}.
 */
@NullMarked
package dev.unstack.verifier.compare.passes;

import org.jspecify.annotations.NullMarked;
