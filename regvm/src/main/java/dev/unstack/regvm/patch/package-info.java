/**
 * Runs code of ours inside methods of the JDK, in a running process and with no JVM flag. Every way to such a method
 * then meets the hook: a direct call, a handle, reflection, or the JDK's own call.
 *
 * <p>Start at {@link dev.unstack.regvm.patch.Patch}, then read {@link dev.unstack.regvm.patch.Patches}.
 */
@NullMarked
package dev.unstack.regvm.patch;

import org.jspecify.annotations.NullMarked;
