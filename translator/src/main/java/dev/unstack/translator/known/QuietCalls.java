package dev.unstack.translator.known;

import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.ValueType;
import java.util.Set;

/**
 * Calls into the JDK that run no guest code, write nothing that it can see, and order no memory. They are the methods
 * of {@code Math} and of the immutable final classes that take only primitives. Such a call may still throw.
 */
final class QuietCalls {
    private static final Set<String> CLASSES = Set.of(
            "java/lang/Math",
            "java/lang/StrictMath",
            "java/lang/String",
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Short",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Float",
            "java/lang/Double");

    private static final Set<String> SYNCHRONISING = Set.of("random", "wait", "notify", "notifyAll");

    private QuietCalls() {}

    static boolean includes(Instruction call) {
        MethodRef method = call.symbol().method();
        if (!CLASSES.contains(method.owner())) {
            return method.name().equals("getClass") && method.owner().equals(KnownClass.OBJECT);
        }
        for (int i = call.opcode() == Opcode.INVOKESTATIC ? 0 : 1; i < call.operandCount(); i++) {
            if (call.operand(i).type() == ValueType.REFERENCE) {
                return false;
            }
        }
        return !SYNCHRONISING.contains(method.name());
    }
}
