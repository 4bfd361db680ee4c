/**
 * What every engine shares: classes and their linking, call stacks, and the life of a program.
 *
 * <p>Start at {@link dev.unstack.regvm.runtime.VirtualMachine}. For classes, read {@link
 * dev.unstack.regvm.runtime.GuestClass}, {@link dev.unstack.regvm.runtime.RuntimePool} and {@link
 * dev.unstack.regvm.runtime.MethodTables}. For execution, read {@link dev.unstack.regvm.runtime.Engine} and {@link
 * dev.unstack.regvm.runtime.Interpreter}. No arithmetic of the guest's is done here.
 */
@NullMarked
package dev.unstack.regvm.runtime;

import org.jspecify.annotations.NullMarked;
