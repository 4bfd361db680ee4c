/**
 * Runs a program on either machine, counts its instructions and compares the two. It needs no JVM flag.
 *
 * <pre>{@code
 * try (Classes classes = Classes.open(Path.of("examples/Arithmetic.java"))) {
 *     Comparison both = Guest.of(classes, "Arithmetic").compare(TranslationOptions.at(Level.O1));
 *     System.out.println(both.agrees() + ": " + both.stack().instructions() + " to " + both.register().instructions());
 * }
 * }</pre>
 *
 * <p>Start at {@link dev.unstack.verifier.Guest}. To set the JIT and the real JVM beside the interpreters as well, see
 * {@link dev.unstack.verifier.junit}.
 */
@NullMarked
package dev.unstack.verifier;

import org.jspecify.annotations.NullMarked;
