/**
 * Runs a program on several machines inside this process, thousands of times a minute.
 *
 * <p>A {@code Subject} is what runs, a {@code Machine} is what it runs on, and a {@code Trial} holds the results of one
 * subject on every machine of a {@code Jury}. Fuzzing, bisection and shrinking are all loops around a trial.
 */
@NullMarked
package dev.unstack.verifier.trial;

import org.jspecify.annotations.NullMarked;
