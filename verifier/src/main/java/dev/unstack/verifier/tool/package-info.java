/**
 * Puts programs through somebody else's optimiser, obfuscator, instrumenter or decompiler.
 *
 * <p>Start at {@code Versions}, the runner of a program before and after such a {@code Tool}. {@code Liberties} says
 * what a tool may change. {@code Batches} sends many programs through one run of a tool.
 */
@NullMarked
package dev.unstack.verifier.tool;

import org.jspecify.annotations.NullMarked;
