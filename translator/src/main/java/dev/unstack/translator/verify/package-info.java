/**
 * Proves bytecode type-safe before it is translated or run (JVMS 4.9 and 4.10).
 *
 * <p>Read {@link dev.unstack.translator.verify.BytecodeVerifier} first. {@code TypeChecker} follows the stack maps of a
 * class, and {@code TypeInference} does without them; both apply the same {@code InstructionRules} to a frame of types.
 * The package also holds the one other analysis of raw bytecode that a JVM needs, {@link
 * dev.unstack.translator.verify.NullPointerMessage}.
 */
@NullMarked
package dev.unstack.translator.verify;

import org.jspecify.annotations.NullMarked;
