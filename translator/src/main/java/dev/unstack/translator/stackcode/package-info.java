/**
 * Code for a stack machine, in the one form in which the stack interpreter runs it: a class file's own bytecode, or
 * what the scheduler has made. Nothing here knows the IR, so the reference interpreter may depend on it.
 *
 * <p>Read {@link dev.unstack.translator.stackcode.StackInstruction} first, then {@link
 * dev.unstack.translator.stackcode.StackChecker} for the rules that scheduled code keeps.
 */
@NullMarked
package dev.unstack.translator.stackcode;

import org.jspecify.annotations.NullMarked;
