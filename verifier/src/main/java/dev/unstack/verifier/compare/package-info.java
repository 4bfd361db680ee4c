/**
 * Runs one program on several engines, each in a JVM of its own, and judges whether they agree.
 *
 * <p>Read {@link dev.unstack.verifier.compare.Comparer} first. It takes a {@link dev.unstack.verifier.compare.Program}
 * and gives a {@link dev.unstack.verifier.compare.Comparison}.
 */
@NullMarked
package dev.unstack.verifier.compare;

import org.jspecify.annotations.NullMarked;
