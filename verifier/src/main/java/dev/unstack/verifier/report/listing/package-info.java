/**
 * Code and classes as text. For {@code translate}, a {@link dev.unstack.verifier.report.listing.Batch} takes many
 * classes through the translator, and a {@link dev.unstack.verifier.report.listing.Listing} decides what is shown of
 * each. {@link dev.unstack.verifier.report.listing.Inspection} shows a class as the VM holds it once it is linked.
 */
@NullMarked
package dev.unstack.verifier.report.listing;

import org.jspecify.annotations.NullMarked;
