/**
 * Controls what a program can see of its JVM though no specification fixes it: the clock, identity hashes, the order in
 * which threads run, and the like.
 *
 * <p>Start at {@link dev.unstack.verifier.run.conditions.Conditions}, which is all that a parent process needs. {@link
 * dev.unstack.verifier.run.conditions.Levelling} is the child's side.
 */
@NullMarked
package dev.unstack.verifier.run.conditions;

import org.jspecify.annotations.NullMarked;
