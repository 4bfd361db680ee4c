/**
 * The reference: a stack interpreter that runs the bytecode as it stands in the class file, with local slots, an
 * operand stack and a program counter. It shares the runtime with the register VM, and no translation or arithmetic.
 *
 * <p>The same loop runs the machine {@code stack-opt}, whose code reaches it in a form that has nothing of the IR.
 *
 * <p>Read {@link dev.unstack.verifier.stack.StackLoop} first, then {@link dev.unstack.verifier.stack.Decoder}. It is
 * built with the same techniques as the register interpreter, so that their speeds can be compared.
 */
@NullMarked
package dev.unstack.verifier.stack;

import org.jspecify.annotations.NullMarked;
