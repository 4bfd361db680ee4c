/**
 * Shows a run one instruction at a time.  <p>Read {@link dev.unstack.verifier.measure.trace.Step} for what is shown,
 * then {@link dev.unstack.verifier.trace.Tracer}, which watches an engine and makes the steps.
 */
@NullMarked
package dev.unstack.verifier.measure.trace;

import org.jspecify.annotations.NullMarked;
