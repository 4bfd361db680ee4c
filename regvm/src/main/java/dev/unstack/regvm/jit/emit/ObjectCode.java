package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.translator.ir.Opcode;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/** Writes the instructions that allocate, test types, load linked constants and use arrays. */
final class ObjectCode {
    private final Emitter out;

    ObjectCode(Emitter out) {
        this.out = out;
    }

    Class<?> operation(Tree tree) {
        return switch (tree.opcode()) {
            case LDC -> constant(tree);
            case NEW -> allocate(tree);
            case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> allocateArray(tree);
            case CHECKCAST, INSTANCEOF -> testType(tree);
            case NULL_CHECK -> checkNotNull(tree);
            case INITIALISE -> initialise(tree);
            case ARRAYLENGTH -> length(tree);
            case IALOAD, IASTORE -> element(tree, int[].class);
            case LALOAD, LASTORE -> element(tree, long[].class);
            case FALOAD, FASTORE -> element(tree, float[].class);
            case DALOAD, DASTORE -> element(tree, double[].class);
            case CALOAD, CASTORE -> element(tree, char[].class);
            case SALOAD, SASTORE -> element(tree, short[].class);
            case AALOAD, AASTORE -> element(tree, Object[].class);
            case BALOAD, BASTORE -> byteElement(tree);
            default -> throw new IllegalArgumentException(tree.opcode().mnemonic() + " is not an expression");
        };
    }

    private Class<?> constant(Tree tree) {
        Class<?> type = out.unit.resolver.classConstant(tree.instruction);
        if (type == null) {
            return out.lazily(tree);
        }
        out.pushClass(type);
        return Class.class;
    }

    private Class<?> allocate(Tree tree) {
        Unit unit = out.unit;
        RuntimeClass type = unit.resolver.instantiable(tree.instruction);
        if (type == null || !unit.mayAssumeInitialised(type)) {
            return out.lazily(tree);
        }
        out.markOrigin(tree);
        Class<?> known = unit.names.declarable(type.type());
        if (unit.names.isTrusted() && known == type.type()) {
            // No verifier insists on a constructor of the shell.
            out.code.anew(Type.getType(known));
        } else {
            out.pushClass(type.type());
            Intrinsics.allocate().call(out.code);
            out.cast(Object.class, known);
        }
        return known;
    }

    private Class<?> allocateArray(Tree tree) {
        Class<?> type = tree.opcode() == Opcode.NEWARRAY
                ? out.unit.names.loaded(tree.instruction.symbol().className())
                : out.unit.resolver.type(tree.instruction);
        if (type == null || !out.unit.names.canName(type)) {
            return out.lazily(tree);
        }
        out.operands(tree, 0);
        out.markOrigin(tree);
        if (tree.opcode() == Opcode.MULTIANEWARRAY) {
            out.code.multianewarray(type.descriptorString(), tree.instruction.operandCount());
        } else {
            out.code.newarray(Type.getType(type.getComponentType()));
        }
        return type;
    }

    private Class<?> testType(Tree tree) {
        boolean isCast = tree.opcode() == Opcode.CHECKCAST;
        Class<?> type = out.unit.resolver.type(tree.instruction);
        out.operand(tree, 0);
        if (type != null && out.unit.names.canName(type)) {
            out.markOrigin(tree);
            out.code.visitTypeInsn(isCast ? CHECKCAST : INSTANCEOF, Type.getInternalName(type));
            return out.unit.names.declarable(type);
        }
        // As on HotSpot, null passes without the class being resolved.
        var isNull = new Label();
        var end = new Label();
        out.code.dup();
        out.code.ifnull(isNull);
        out.callLazySite(tree.instruction);
        out.code.goTo(end);
        out.code.mark(isNull);
        out.code.pop();
        out.code.visitInsn(isCast ? ACONST_NULL : ICONST_0);
        out.code.mark(end);
        return Object.class;
    }

    private Class<?> checkNotNull(Tree tree) {
        out.operand(tree, 0);
        out.markOrigin(tree);
        Intrinsics.checkNotNull(out.code);
        return Object.class;
    }

    private Class<?> initialise(Tree tree) {
        RuntimeClass type = out.unit.resolver.initialised(tree.instruction);
        return type != null && out.unit.mayAssumeInitialised(type) ? Object.class : out.lazily(tree);
    }

    private Class<?> length(Tree tree) {
        if (out.operand(tree, 0).isArray()) {
            out.operate(tree);
        } else {
            out.markOrigin(tree);
            Intrinsics.arrayLength().call(out.code);
        }
        return Object.class;
    }

    private Class<?> element(Tree tree, Class<?> arrayType) {
        Class<?> known = out.operand(tree, 0);
        out.cast(known, arrayType);
        out.operands(tree, 1);
        out.operate(tree);
        return tree.opcode() == Opcode.AALOAD ? out.unit.names.declarable(known.getComponentType()) : Object.class;
    }

    private Class<?> byteElement(Tree tree) {
        boolean isKnown = out.operand(tree, 0).isArray();
        out.operands(tree, 1);
        if (isKnown) {
            out.operate(tree);
        } else {
            out.markOrigin(tree);
            Intrinsics.byteAccess(tree.opcode() == Opcode.BASTORE).call(out.code);
        }
        return Object.class;
    }
}
