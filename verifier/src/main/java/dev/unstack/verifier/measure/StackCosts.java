package dev.unstack.verifier.measure;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.MethodInfo;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The {@link Cost} of each bytecode.
 *
 * <p>A value that is popped or loaded is one read, and one that is pushed or stored is one write, also when it takes
 * two slots. Only the shuffles ({@code dup}, {@code swap}) go by slots, since they do not know what they move.
 */
final class StackCosts {
    private StackCosts() {}

    static Cost at(MethodInfo method, int offset) {
        Bytecode code = method.requireCode();
        int operation = code.operation(offset);
        if (operation <= Opcodes.LDC) {
            return operation == Opcodes.NOP ? move(0, 0) : new Cost(Metric.CONSTANT, 0, 1);
        } else if (operation <= Opcodes.SWAP) {
            return ofTransfer(operation);
        } else if (operation <= Opcodes.DCMPG) {
            return new Cost(Metric.ARITHMETIC, isUnary(operation) ? 1 : 2, 1);
        } else if (operation <= Opcodes.LOOKUPSWITCH || operation >= Opcodes.IFNULL) {
            return ofBranch(operation);
        } else if (operation <= Opcodes.RETURN) {
            return new Cost(Metric.CALL, operation == Opcodes.RETURN ? 0 : 1, 0);
        } else if (operation >= Opcodes.INVOKEVIRTUAL && operation <= Opcodes.INVOKEDYNAMIC) {
            return ofCall(operation, method.owner().pool(), code.poolIndex(offset));
        }
        return operation == Opcodes.MULTIANEWARRAY ? memory(code.u1(offset + 3), 1) : ofObjectOperation(operation);
    }

    private static Cost ofTransfer(int operation) {
        if (operation >= Opcodes.IALOAD && operation <= Opcodes.SALOAD) {
            return memory(2, 1);
        } else if (operation >= Opcodes.IASTORE && operation <= Opcodes.SASTORE) {
            return memory(3, 0);
        }
        return switch (operation) {
            case Opcodes.POP, Opcodes.POP2 -> move(0, 0);
            case Opcodes.DUP_X1 -> move(2, 3);
            case Opcodes.DUP_X2 -> move(3, 4);
            case Opcodes.DUP2, Opcodes.SWAP -> move(2, 2);
            case Opcodes.DUP2_X1 -> move(3, 5);
            case Opcodes.DUP2_X2 -> move(4, 6);
            default -> move(1, 1); // a load, a store or dup
        };
    }

    /** The negations, {@code iinc} and the conversions. */
    private static boolean isUnary(int operation) {
        return (operation >= Opcodes.INEG && operation <= Opcodes.DNEG)
                || (operation >= Opcodes.IINC && operation <= Opcodes.I2S);
    }

    private static Cost ofBranch(int operation) {
        boolean comparesTwo = operation >= Opcodes.IF_ICMPEQ && operation <= Opcodes.IF_ACMPNE;
        return switch (operation) {
            case Opcodes.GOTO -> new Cost(Metric.BRANCH, 0, 0);
            case Opcodes.JSR -> new Cost(Metric.BRANCH, 0, 1);
            default -> new Cost(Metric.BRANCH, comparesTwo ? 2 : 1, 0);
        };
    }

    private static Cost ofCall(int operation, ConstantPool pool, int index) {
        boolean isDynamic = operation == Opcodes.INVOKEDYNAMIC;
        String descriptor = isDynamic
                ? pool.dynamicRef(index).descriptor()
                : pool.methodRef(index).descriptor();
        int receivers = isDynamic || operation == Opcodes.INVOKESTATIC ? 0 : 1;
        return new Cost(Metric.CALL, receivers + Type.getArgumentCount(descriptor), descriptor.endsWith(")V") ? 0 : 1);
    }

    private static Cost ofObjectOperation(int operation) {
        return switch (operation) {
            case Opcodes.GETSTATIC, Opcodes.NEW -> memory(0, 1);
            case Opcodes.PUTSTATIC, Opcodes.CHECKCAST, Opcodes.MONITORENTER, Opcodes.MONITOREXIT -> memory(1, 0);
            case Opcodes.PUTFIELD -> memory(2, 0);
            case Opcodes.ATHROW -> new Cost(Metric.BRANCH, 1, 0);
            default -> memory(1, 1); // getfield, arraylength, instanceof, newarray and anewarray
        };
    }

    private static Cost move(int reads, int writes) {
        return new Cost(Metric.MOVE, reads, writes);
    }

    private static Cost memory(int reads, int writes) {
        return new Cost(Metric.MEMORY, reads, writes);
    }
}
