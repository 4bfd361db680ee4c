/**
 * Shrinks a program while it still verifies and still passes a test, such as "these two engines differ on it".
 *
 * <p>Start at {@link dev.unstack.verifier.fuzz.reduce.Reducer}. The package knows nothing of engines. It follows delta
 * debugging: try to drop large parts first, then ever smaller ones, and go round again until nothing more can go.
 * {@code BatchReducer} makes the same edits many at a time, for a test that is slow to start.
 */
@NullMarked
package dev.unstack.verifier.fuzz.reduce;

import org.jspecify.annotations.NullMarked;
