/**
 * Explains a difference between engines: where they first part, and which pass in which method is to blame.
 *
 * <p>Start at {@code Diagnoser}. {@code Bisector} switches passes off until the difference goes. {@code EventRecorder}
 * notes the calls, returns, heap writes and throws of a run, and {@code Alignment} lays two such records side by side.
 */
@NullMarked
package dev.unstack.verifier.compare.diagnose;

import org.jspecify.annotations.NullMarked;
