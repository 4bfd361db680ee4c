/**
 * Judges whether contenders agree on a program.
 *
 * <p>Read {@code Judge} first: every command and assertion gets its verdict there. {@code Comparer} adds what the
 * command {@code compare} reports beside the verdict.
 */
@NullMarked
package dev.unstack.verifier.compare;

import org.jspecify.annotations.NullMarked;
