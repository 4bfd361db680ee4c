package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.Operand.Immediate;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Category;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Writes the bytecode of a {@link Tree}: its operands in order, then its operation. Each method that leaves a value on
 * the stack returns the class that the host's verifier knows it to have, which matters only for a reference.
 */
final class Emitter {
    final Unit unit;
    final CompiledClass target;
    final InstructionAdapter code;
    final Locals locals;

    private final FieldCode fields = new FieldCode(this);
    private final CallCode calls = new CallCode(this);
    private final ObjectCode objects = new ObjectCode(this);

    Emitter(Unit unit, CompiledClass target, Locals locals) {
        this.unit = unit;
        this.target = target;
        this.code = new InstructionAdapter(target.code());
        this.locals = locals;
    }

    /** Writes a tree that neither branches nor locks, and stores its result. */
    void statement(Tree tree) {
        RegisterInstruction instruction = tree.instruction;
        Register result = instruction.result();
        if ((tree.opcode() == Opcode.NEW && unit.constructions.isPaired(tree.index)) || incrementInPlace(tree)) {
            return;
        }
        Class<?> type = expression(tree);
        if (result != null) {
            locals.store(code, result, type);
        } else {
            int slots = resultOf(instruction).slots();
            if (slots > 0) {
                code.visitInsn(slots == 1 ? POP : POP2);
            }
        }
    }

    private static ValueType resultOf(RegisterInstruction instruction) {
        return instruction.opcode() == Opcode.MOVE
                ? instruction.operand(0).type()
                : Signature.of(instruction.opcode(), instruction.symbol()).result();
    }

    private boolean incrementInPlace(Tree tree) {
        RegisterInstruction instruction = tree.instruction;
        Register result = instruction.result();
        if (tree.opcode() == Opcode.IADD
                && result != null
                && tree.child(0) == null
                && instruction.operand(0) instanceof Register source
                && source.number() == result.number()
                && instruction.operand(1) instanceof Immediate step
                && step.literal().asInt() == (short) step.literal().asInt()) {
            code.iinc(locals.slotOf(result), step.literal().asInt());
            return true;
        }
        return false;
    }

    private Class<?> expression(Tree tree) {
        return switch (tree.opcode()) {
            case MOVE -> operand(tree, 0);
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> fields.access(tree);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> calls.call(tree);
            case INVOKEDYNAMIC -> lazily(tree);
            default -> tree.opcode().category() == Category.ARITHMETIC ? arithmetic(tree) : objects.operation(tree);
        };
    }

    private Class<?> arithmetic(Tree tree) {
        operands(tree, 0);
        operate(tree);
        return Object.class;
    }

    /** Writes the bytecode that an operation is named after. */
    void operate(Tree tree) {
        markOrigin(tree);
        code.visitInsn(Bytecodes.bytecodeOf(tree.opcode()));
    }

    void markOrigin(Tree tree) {
        if (tree.instruction.canThrow()) {
            target.markOrigin(tree.instruction.origin());
        }
    }

    /** Pushes the operands from one on, with no casts. */
    void operands(Tree tree, int first) {
        for (int index = first; index < tree.instruction.operandCount(); index++) {
            operand(tree, index);
        }
    }

    Class<?> operand(Tree tree, int index) {
        Tree child = tree.child(index);
        if (child != null) {
            return expression(child);
        }
        Operand operand = tree.instruction.operand(index);
        return operand instanceof Register register
                ? locals.load(code, register)
                : literal(((Immediate) operand).literal());
    }

    /** Pushes an operand as a class that can be named. Verified code never fails the cast. */
    void operand(Tree tree, int index, Class<?> required) {
        cast(operand(tree, index), required);
    }

    /** Pushes the first operand, and keeps it for {@link #firstOperandAgain}. */
    Class<?> keptFirstOperand(Tree tree) {
        Class<?> type = operand(tree, 0);
        if (tree.child(0) != null) {
            code.dup();
            locals.store(code, (Register) tree.instruction.operand(0), type);
        }
        return type;
    }

    void firstOperandAgain(Tree tree) {
        if (tree.instruction.operand(0) instanceof Register register) {
            locals.load(code, register);
        } else {
            operand(tree, 0);
        }
    }

    /** The host's verifier takes any object for an interface. */
    void cast(Class<?> known, Class<?> required) {
        if (!required.isPrimitive()
                && !required.isInterface()
                && !known.isPrimitive()
                && !required.isAssignableFrom(known)) {
            code.checkcast(Type.getType(required));
        }
    }

    /** Casts a value that has come with an erased type to the one of its descriptor, as far as that can be named. */
    Class<?> restore(Tree tree, Type declared) {
        if (!Descriptors.isReference(declared) || tree.instruction.result() == null) {
            return Object.class;
        }
        Class<?> type = unit.names.declarable(declared);
        cast(Object.class, type);
        return type;
    }

    private Class<?> literal(Literal literal) {
        switch (literal.type()) {
            case INT -> code.iconst(literal.asInt());
            case LONG -> code.lconst(literal.asLong());
            case FLOAT -> code.visitLdcInsn(literal.asFloat());
            case DOUBLE -> code.visitLdcInsn(literal.asDouble());
            default -> code.aconst(literal.string());
        }
        return literal.isNull() ? Locals.NULL : String.class;
    }

    void pushClass(Class<?> type) {
        if (unit.names.canName(type)) {
            code.tconst(Type.getType(type));
        } else {
            target.pushConstant(type, Class.class);
        }
    }

    /** Leaves the whole of an instruction to a {@link LazySite}. */
    Class<?> lazily(Tree tree) {
        operands(tree, 0);
        callLazySite(tree.instruction);
        return Object.class;
    }

    /** The same, with the operands on the stack. */
    void callLazySite(RegisterInstruction instruction) {
        var erased = new StringBuilder("(");
        for (Operand operand : instruction.operands()) {
            erased.append(Locals.typeOf(operand.type()));
        }
        String descriptor =
                erased.append(')').append(Locals.typeOf(resultOf(instruction))).toString();
        GuestMethod method = unit.method;
        target.markOrigin(instruction.origin());
        target.callSite(descriptor, () -> LazySite.of(descriptor, method, instruction));
    }
}
