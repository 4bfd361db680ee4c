package dev.unstack.translator.stackcode;

import dev.unstack.translator.classfile.MethodInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One method as a stack machine runs it. As in the JVM, a long or double takes two slots. Threads may share it. */
public sealed interface StackCode permits ClassFileCode, ScheduledCode {
    /**
     * An entry of the exception table. The first that covers the instruction and matches the exception is taken.
     *
     * @param start the index of the first instruction covered
     * @param end the index after the last one
     * @param target the index of the instruction to go on at, with only the exception on the stack
     * @param catchType the internal name of the class caught, or null for all
     * @param method the method in whose class that name resolves
     */
    record Handler(int start, int end, int target, @Nullable String catchType, MethodInfo method) {
        /** {@return whether this handler guards an instruction} */
        public boolean covers(int index) {
            return start <= index && index < end;
        }
    }

    /** {@return the method that this is the code of} */
    MethodInfo method();

    /** {@return the number of local slots} */
    int maxLocals();

    /** {@return the greatest depth of the operand stack, in slots} */
    int maxStack();

    /** {@return the number of instructions} */
    int size();

    /** {@return one instruction} */
    StackInstruction instruction(int index);

    /** {@return the opcode of one instruction} */
    int opcode(int index);

    /** {@return the targets of one instruction} */
    List<Integer> targets(int index);

    /** {@return the bytecode that an instruction is, or came from} */
    Source source(int index);

    /** {@return the exception table} */
    List<Handler> handlers();
}
