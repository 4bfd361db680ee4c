/**
 * Turns the engines' raw counts, how often each instruction ran, into the figures of docs/counting.md.
 *
 * <p>Read {@link dev.unstack.verifier.measure.Metric} for what is measured, {@link
 * dev.unstack.verifier.measure.Measurer} for how, and {@link dev.unstack.verifier.measure.Tradeoff}, which sets the
 * machines side by side.
 */
@NullMarked
package dev.unstack.verifier.measure;

import org.jspecify.annotations.NullMarked;
