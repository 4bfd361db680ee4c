/**
 * Hunts for faults in other people's tools, and shrinks the programs that show them.
 *
 * <p>Start at {@code ToolTriage}, a campaign's examiner. {@code ToolShrinker} shrinks several programs in shared
 * batches, and {@code Bench} has the last word on each, from the tool's output for it alone and a fresh JVM.
 */
@NullMarked
package dev.unstack.verifier.fuzz.through;

import org.jspecify.annotations.NullMarked;
