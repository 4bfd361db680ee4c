/**
 * Mixed mode: decides when a method is hot, profiles it, and moves its callers and its running loops to compiled code.
 *
 * <p>Start at {@link dev.unstack.regvm.jit.MixedEngine}, then read {@link dev.unstack.regvm.jit.Tiers}, which is the
 * life of one method. The code itself is made in {@link dev.unstack.regvm.jit.emit}.
 */
@NullMarked
package dev.unstack.regvm.jit;

import org.jspecify.annotations.NullMarked;
