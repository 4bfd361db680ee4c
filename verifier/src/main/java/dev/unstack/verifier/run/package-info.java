/**
 * Runs one program on one contender, and says what came of it.
 *
 * <p>Read {@code Runner}, {@code Contender} and {@code Outcome} first. {@code InProcess} makes a VM in this process,
 * thousands of times a minute, and {@code Forked} gives each run a JVM of its own. Nothing here judges.
 */
@NullMarked
package dev.unstack.verifier.run;

import org.jspecify.annotations.NullMarked;
