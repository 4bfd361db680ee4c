package dev.unstack.translator.encode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.RawOpcodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The bytecode of a class file, for the encodings. */
final class BytecodeFields {
    private static final int TABLE_HEADER = 13;
    private static final int LOOKUP_HEADER = 9;

    private BytecodeFields() {}

    /** The class file's own bytes. A switch does not read its padding. */
    static EncodedCode asItStands(Bytecode code) {
        byte[] bytes = new byte[code.length()];
        for (int offset = 0; offset < bytes.length; offset++) {
            bytes[offset] = (byte) code.u1(offset);
        }
        int[] offsets = offsets(code);
        int[] fetched = new int[offsets.length - 1];
        for (int index = 0; index < fetched.length; index++) {
            int offset = offsets[index];
            fetched[index] = switch (code.operation(offset)) {
                case TABLESWITCH -> TABLE_HEADER + Integer.BYTES;
                case LOOKUPSWITCH ->
                    LOOKUP_HEADER + 2 * Integer.BYTES * EncodedCode.searchSteps(code.caseCount(offset));
                default -> offsets[index + 1] - offset;
            };
        }
        return new EncodedCode(bytes, offsets, fetched);
    }

    /** The instructions, each under the opcode of its general form, since the fields widen by themselves. */
    static List<Fields> of(Bytecode code) {
        int[] offsets = offsets(code);
        List<Fields> instructions = new ArrayList<>();
        for (int index = 0; index < offsets.length - 1; index++) {
            instructions.add(at(code, offsets[index], offsets));
        }
        return instructions;
    }

    /** The fields that follow an opcode, the cases of a switch aside. */
    static List<Fields.Kind> kindsOf(int operation) {
        return switch (operation) {
            case BIPUSH -> List.of(Fields.Kind.SIGNED);
            case SIPUSH -> List.of(Fields.Kind.SHORT);
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET, NEWARRAY ->
                List.of(Fields.Kind.UNSIGNED);
            case IINC -> List.of(Fields.Kind.UNSIGNED, Fields.Kind.SIGNED);
            case MULTIANEWARRAY -> List.of(Fields.Kind.INDEX, Fields.Kind.UNSIGNED);
            case LDC, ANEWARRAY, CHECKCAST, INSTANCEOF -> List.of(Fields.Kind.INDEX);
            default -> {
                if (operation >= GETSTATIC && operation <= NEW) {
                    yield List.of(Fields.Kind.INDEX);
                }
                yield RawOpcodes.isBranch(operation) ? List.of(Fields.Kind.TARGET) : List.of();
            }
        };
    }

    private static Fields at(Bytecode code, int offset, int[] offsets) {
        int operation = code.operation(offset);
        Fields fields = new Fields(operation);
        for (Fields.Kind kind : kindsOf(operation)) {
            int value =
                    switch (kind) {
                        case INDEX -> code.poolIndex(offset);
                        case TARGET -> Arrays.binarySearch(offsets, code.branchTarget(offset));
                        case SHORT -> code.s2(offset + 1);
                        case SIGNED -> operation == IINC ? code.increment(offset) : code.s1(offset + 1);
                        default -> operation == MULTIANEWARRAY ? code.u1(offset + 3) : code.localSlot(offset);
                    };
            fields.add(kind, value);
        }
        return RawOpcodes.isSwitch(operation) ? fields.cases(casesAt(code, offset, offsets)) : fields;
    }

    private static SwitchCases casesAt(Bytecode code, int offset, int[] offsets) {
        int[] keys = new int[code.caseCount(offset)];
        int[] targets = new int[keys.length + 1];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = code.caseKey(offset, i);
            targets[i] = Arrays.binarySearch(offsets, code.caseTarget(offset, i));
        }
        targets[keys.length] = Arrays.binarySearch(offsets, code.defaultTarget(offset));
        return new SwitchCases(keys, targets);
    }

    private static int[] offsets(Bytecode code) {
        int[] offsets = new int[code.instructionCount() + 1];
        for (int index = 1; index < offsets.length; index++) {
            offsets[index] = code.next(offsets[index - 1]);
        }
        return offsets;
    }
}
