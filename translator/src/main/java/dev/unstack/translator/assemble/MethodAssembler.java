package dev.unstack.translator.assemble;

import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Signature;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.lift.Bytecodes;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes register code as bytecode, the plain way: push the operands, operate, store the result. */
final class MethodAssembler {
    private static final int MAX_LINE = 0xFFFF;

    /** Where an exception is stored on its way to a handler. */
    private record Landing(int target, int register) {}

    private final RegisterCode code;
    private final MethodVisitor out;
    private final boolean marksOperations;
    private final Locals locals;
    private final List<Label> labels;
    private final List<Label> beforeOperation;
    private final List<Label> afterOperation;
    private final Map<Landing, Label> landings = new LinkedHashMap<>();

    /** If it marks operations, the line table holds the index of each instruction, at its operation. */
    MethodAssembler(RegisterCode code, MethodVisitor out, boolean marksOperations) {
        this.marksOperations = marksOperations;
        this.code = code;
        this.out = out;
        locals = new Locals(code, out);
        labels = newLabels(code.instructions().size() + 1);
        beforeOperation = newLabels(code.instructions().size());
        afterOperation = newLabels(code.instructions().size());
    }

    private static List<Label> newLabels(int count) {
        return Stream.generate(Label::new).limit(count).toList();
    }

    void assemble() {
        out.visitCode();
        code.handlers().forEach(this::declare);
        for (int index = 0; index < code.instructions().size(); index++) {
            assemble(index, code.instructions().get(index));
        }
        out.visitLabel(labels.get(code.instructions().size()));
        landings.forEach((landing, label) -> {
            out.visitLabel(label);
            locals.store(new Register(landing.register(), ValueType.REFERENCE, null));
            out.visitJumpInsn(Opcodes.GOTO, labels.get(landing.target()));
        });
        locals.describe(code, labels);
        out.visitMaxs(0, 0);
    }

    /** Only the operations that can throw are covered: elsewhere a slot need not hold what the handler expects. */
    private void declare(RegisterHandler handler) {
        Label landing = landings.computeIfAbsent(new Landing(handler.target(), handler.register()), key -> new Label());
        for (int index = handler.start(); index < handler.end(); index++) {
            if (code.instructions().get(index).canThrow()) {
                out.visitTryCatchBlock(
                        beforeOperation.get(index), afterOperation.get(index), landing, handler.catchType());
            }
        }
    }

    private void assemble(int index, RegisterInstruction instruction) {
        out.visitLabel(labels.get(index));
        int line = instruction.origin().line();
        if (!marksOperations && line >= 0 && line <= MAX_LINE) {
            out.visitLineNumber(line, labels.get(index));
        }
        instruction.operands().forEach(locals::push);
        out.visitLabel(beforeOperation.get(index));
        if (marksOperations) {
            out.visitLineNumber(index, beforeOperation.get(index));
        }
        if (instruction.targetCount() > 0) {
            branch(instruction);
        } else {
            operate(instruction.opcode(), instruction.symbol());
        }
        out.visitLabel(afterOperation.get(index));
        if (instruction.result() != null) {
            locals.store(instruction.result());
        } else if (instruction.opcode().isInvoke()) {
            discard(Signature.of(instruction.opcode(), instruction.symbol()).result());
        }
    }

    private void discard(ValueType type) {
        if (type != ValueType.VOID) {
            out.visitInsn(type.slots() == 2 ? Opcodes.POP2 : Opcodes.POP);
        }
    }

    private void operate(Opcode opcode, Symbol symbol) {
        int bytecode = Bytecodes.bytecodeOf(opcode);
        switch (opcode) {
            case MOVE -> {}
            case LDC -> out.visitLdcInsn(AsmConstants.of(symbol.constant()));
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> access(bytecode, symbol.field());
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> invoke(bytecode, symbol.method());
            case INVOKEDYNAMIC -> invokeDynamic(symbol.callSite());
            case NEW, CHECKCAST, INSTANCEOF -> out.visitTypeInsn(bytecode, symbol.className());
            case NEWARRAY -> out.visitIntInsn(bytecode, Bytecodes.primitiveArrayOperand(symbol));
            case ANEWARRAY ->
                out.visitTypeInsn(
                        bytecode, Type.getType(symbol.className().substring(1)).getInternalName());
            case MULTIANEWARRAY -> out.visitMultiANewArrayInsn(symbol.className(), symbol.dimensions());
            case NULL_CHECK -> {
                invoke(
                        Opcodes.INVOKEVIRTUAL,
                        new MethodRef("java/lang/Object", "getClass", "()Ljava/lang/Class;", false));
                discard(ValueType.REFERENCE);
            }
            case INITIALISE -> initialise(symbol);
            case RETURN ->
                out.visitInsn(Type.getReturnType(code.method().descriptor()).getOpcode(Opcodes.IRETURN));
            default -> out.visitInsn(bytecode);
        }
    }

    private void access(int bytecode, FieldRef field) {
        out.visitFieldInsn(bytecode, field.owner(), field.name(), field.descriptor());
    }

    private void invoke(int bytecode, MethodRef method) {
        out.visitMethodInsn(bytecode, method.owner(), method.name(), method.descriptor(), method.isInterface());
    }

    private void invokeDynamic(DynamicRef site) {
        out.visitInvokeDynamicInsn(
                site.name(), site.descriptor(), AsmConstants.handle(site.bootstrap()), AsmConstants.arguments(site));
    }

    /** Does something harmless that needs the same class initialised. */
    private void initialise(Symbol symbol) {
        if (symbol instanceof Symbol.OfMethod) {
            throw new UnsupportedOperationException("no bytecode initialises the class of a method without calling it");
        }
        Opcode trigger = symbol instanceof Symbol.OfField ? Opcode.GETSTATIC : Opcode.NEW;
        operate(trigger, symbol);
        discard(Signature.of(trigger, symbol).result());
    }

    private void branch(RegisterInstruction branch) {
        Label[] targets = IntStream.range(0, branch.targetCount())
                .mapToObj(i -> labels.get(branch.target(i)))
                .toArray(Label[]::new);
        if (branch.symbol() instanceof Symbol.Cases cases) {
            int[] keys = IntStream.range(0, cases.size()).map(cases::key).toArray();
            out.visitLookupSwitchInsn(targets[keys.length], keys, Arrays.copyOf(targets, keys.length));
        } else if (Bytecodes.bytecodeOf(branch.opcode()) != Opcodes.NOP) {
            out.visitJumpInsn(Bytecodes.bytecodeOf(branch.opcode()), targets[0]);
        } else {
            int test = Bytecodes.testAfterComparison(branch.opcode());
            out.visitInsn(Bytecodes.comparisonOf(branch.operand(0).type()));
            out.visitJumpInsn(test, targets[0]);
        }
    }
}
