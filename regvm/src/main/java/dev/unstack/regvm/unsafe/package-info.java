/**
 * Every access that the JDK does not support, with a class for each topic. It knows nothing of guests.
 *
 * <p>Read {@link dev.unstack.regvm.unsafe.Internals} first: it is the way in. A later JDK, or another JVM, should
 * need changes here alone.
 */
@NullMarked
package dev.unstack.regvm.unsafe;

import org.jspecify.annotations.NullMarked;
