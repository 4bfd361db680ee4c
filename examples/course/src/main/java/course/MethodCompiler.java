package course;

import com.sun.source.tree.MethodTree;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.FunctionBuilder;

/**
 * Assignment 1. Turn the syntax tree of one method of {@link MiniJava} into IR.
 *
 * <p>Give each local a {@code builder.newVariable(name, ValueType.INT)}, {@code assign} it, and use it as an operand:
 * you need no SSA form. Compile a condition into branches to two blocks, so that {@code &&} skips its right side. After
 * a {@code return} the block {@code isTerminated()}. Every instruction counts, moves too.
 *
 * <p>A call is {@code emit(Opcode.INVOKESTATIC, new Symbol.OfMethod(new MethodRef(...)), arguments)}. To print, call
 * {@code java/io/PrintStream.println(I)V} with {@code INVOKEVIRTUAL} on the {@code GETSTATIC} of {@code System.out}.
 */
final class MethodCompiler {
    private final FunctionBuilder builder;

    MethodCompiler(MethodInfo method) {
        builder = new FunctionBuilder(method);
    }

    Function compile(MethodTree tree) {
        // Your code goes here. Start from tree.getParameters() and tree.getBody().
        return builder.function();
    }
}
