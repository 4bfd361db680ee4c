/**
 * What the command {@code translate} does: a {@link dev.unstack.verifier.translate.Batch} takes many classes through
 * the translator, and a {@link dev.unstack.verifier.translate.Listing} decides what is shown of each.
 */
@NullMarked
package dev.unstack.verifier.translate;

import org.jspecify.annotations.NullMarked;
