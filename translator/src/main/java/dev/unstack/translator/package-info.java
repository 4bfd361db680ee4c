/**
 * The way in to the translator. From a class to its printed IR:
 *
 * <pre>{@code
 * try (Classes classes = Classes.open(Path.of("examples/Arithmetic.java"))) {
 *     System.out.print(IrPrinter.print(classes.lift("Arithmetic.compute")));
 * }
 * }</pre>
 *
 * <p>After {@link dev.unstack.translator.Classes}, read {@link dev.unstack.translator.ir} for the IR, {@link
 * dev.unstack.translator.pass.Pass} to transform it, and {@link dev.unstack.translator.code.Translator} to turn it into
 * register code.
 */
@NullMarked
package dev.unstack.translator;

import org.jspecify.annotations.NullMarked;
