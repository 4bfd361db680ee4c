/**
 * The IR as text: {@link dev.unstack.translator.text.IrPrinter} writes it and {@link
 * dev.unstack.translator.text.IrParser} reads it back. The
 * format is described in {@code docs/ir.md}.
 */
@NullMarked
package dev.unstack.translator.text;

import org.jspecify.annotations.NullMarked;
