/**
 * Runs code of ours in another JVM before its program starts, out of that program's sight.
 *
 * <p>Start at {@link dev.unstack.verifier.run.agent.Agent}.
 */
@NullMarked
package dev.unstack.verifier.run.agent;

import org.jspecify.annotations.NullMarked;
