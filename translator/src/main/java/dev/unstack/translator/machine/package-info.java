/**
 * The machines that a program can be counted on. {@link dev.unstack.translator.machine.Machine} finds them by name. All
 * but the two stack machines are register code under some constraint: see {@link
 * dev.unstack.translator.machine.RegisterMachine}, and its shortest example, {@code TwoAddress}.
 */
@NullMarked
package dev.unstack.translator.machine;

import org.jspecify.annotations.NullMarked;
