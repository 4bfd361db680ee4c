/**
 * Tries generated programs on every machine, and turns each difference into a small, explained, saved reproducer.
 *
 * <p>Start at {@code Campaign}. {@code Triage} groups what it finds, {@code Shrinker} makes a {@code Reproducer} of the
 * first of each group, and {@code FindingFolder} saves that. The {@code reduce} command uses the last three alone.
 */
@NullMarked
package dev.unstack.verifier.fuzz;

import org.jspecify.annotations.NullMarked;
