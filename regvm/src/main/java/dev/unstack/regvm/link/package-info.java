/**
 * Loaded classes, and what their names resolve to (JVMS 5). Nothing here runs a method.
 *
 * <p>Read {@link dev.unstack.regvm.link.GuestClass} for the life of a class, then
 * {@link dev.unstack.regvm.link.RuntimePool} for resolution and {@link dev.unstack.regvm.link.MethodTables} for
 * selection.
 */
@NullMarked
package dev.unstack.regvm.link;

import org.jspecify.annotations.NullMarked;
