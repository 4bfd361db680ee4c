package dev.unstack.translator.stackcode;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.encode.FieldReader;
import dev.unstack.translator.encode.Fields;
import dev.unstack.translator.encode.Fields.Kind;
import dev.unstack.translator.encode.SwitchCases;
import dev.unstack.translator.stackcode.StackInstruction.Guard;
import dev.unstack.translator.stackcode.StackInstruction.Increment;
import dev.unstack.translator.stackcode.StackInstruction.Jump;
import dev.unstack.translator.stackcode.StackInstruction.Local;
import dev.unstack.translator.stackcode.StackInstruction.NewArray;
import dev.unstack.translator.stackcode.StackInstruction.Plain;
import dev.unstack.translator.stackcode.StackInstruction.Push;
import dev.unstack.translator.stackcode.StackInstruction.Switch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Scheduled code as bytes, with bytecode's opcodes and short forms. What an instruction names stands in one of two
 * tables of the method, which like a constant pool are no part of the code.
 */
public final class StackEncoding {
    /** Each entry is an instruction without its target. */
    private static final class Table {
        final List<StackInstruction> entries = new ArrayList<>();
        private final Map<StackInstruction, Integer> indices = new HashMap<>();

        int indexOf(StackInstruction entry) {
            if (indices.putIfAbsent(entry, entries.size()) == null) {
                entries.add(entry);
            }
            return indices.getOrDefault(entry, 0);
        }
    }

    /** For {@code ldc} and {@code newarray}, whose operand has one byte. */
    private final Table near = new Table();

    private final Table far = new Table();
    private final List<Fields> instructions = new ArrayList<>();

    /** Lays out the fields of some code. */
    public StackEncoding(ScheduledCode code) {
        for (int index = 0; index < code.size(); index++) {
            instructions.add(fieldsOf(code.instruction(index)));
        }
    }

    /** {@return the code in an encoding} */
    public EncodedCode encode(Encoding encoding) {
        return encoding.encode(instructions);
    }

    private Fields fieldsOf(StackInstruction instruction) {
        int opcode = ShortForms.opcodeOf(instruction);
        var fields = new Fields(opcode);
        if (instruction instanceof Plain || ShortForms.impliesOperand(opcode)) {
            return fields;
        } else if (instruction instanceof Local local) {
            return fields.add(Kind.UNSIGNED, local.slot());
        } else if (instruction instanceof Increment increment) {
            return fields.add(Kind.UNSIGNED, increment.slot()).add(Kind.SIGNED, increment.amount());
        } else if (instruction instanceof Jump jump) {
            return fields.add(Kind.TARGET, jump.target());
        } else if (instruction instanceof Switch choice) {
            return fields.cases(new SwitchCases(arrayOf(choice.keys()), arrayOf(choice.targets())));
        } else if (instruction instanceof Guard guard) {
            return fields.add(Kind.INDEX, far.indexOf(guard.withTargets(List.of(0))))
                    .add(Kind.TARGET, guard.target());
        }
        return switch (opcode) {
            case BIPUSH, SIPUSH ->
                fields.add(
                        opcode == BIPUSH ? Kind.SIGNED : Kind.SHORT,
                        ((Constant.OfInt) ((Push) instruction).constant()).value());
            case LDC, NEWARRAY -> fields.add(Kind.UNSIGNED, near.indexOf(instruction));
            case MULTIANEWARRAY ->
                fields.add(Kind.INDEX, far.indexOf(instruction))
                        .add(Kind.UNSIGNED, ((NewArray) instruction).dimensions());
            default -> fields.add(Kind.INDEX, far.indexOf(instruction));
        };
    }

    /** {@return the instructions that bytes from {@link #encode} stand for} */
    public List<StackInstruction> decode(Encoding encoding, byte[] bytes) {
        FieldReader reader = encoding.reader(bytes);
        List<StackInstruction> decoded = new ArrayList<>();
        while (reader.hasNext()) {
            decoded.add(read(reader.opcode(), reader));
        }
        decoded.replaceAll(instruction -> instruction.withTargets(
                instruction.targets().stream().map(reader::indexAt).toList()));
        return decoded;
    }

    private StackInstruction read(int opcode, FieldReader reader) {
        if (ShortForms.impliesOperand(opcode)) {
            return ShortForms.expand(opcode);
        } else if (StackOpcodes.isLoad(opcode) || StackOpcodes.isStore(opcode)) {
            return new Local(opcode, reader.read(Kind.UNSIGNED));
        } else if (RawOpcodes.isBranch(opcode) || StackOpcodes.isFusedComparison(opcode)) {
            return new Jump(opcode, reader.read(Kind.TARGET));
        }
        return switch (opcode) {
            case BIPUSH -> new Push(new Constant.OfInt(reader.read(Kind.SIGNED)));
            case SIPUSH -> new Push(new Constant.OfInt(reader.read(Kind.SHORT)));
            case IINC -> new Increment(reader.read(Kind.UNSIGNED), reader.read(Kind.SIGNED));
            case TABLESWITCH, LOOKUPSWITCH -> switchOf(reader.cases());
            case LDC, NEWARRAY -> near.entries.get(reader.read(Kind.UNSIGNED));
            case RawOpcodes.LDC2_W, ANEWARRAY, CHECKCAST, INSTANCEOF, StackOpcodes.INITIALISE -> readEntry(reader);
            case MULTIANEWARRAY ->
                new NewArray(opcode, ((NewArray) readEntry(reader)).descriptor(), reader.read(Kind.UNSIGNED));
            case StackOpcodes.IF_SELECTS, StackOpcodes.IF_NOT_SELECTS ->
                readEntry(reader).withTargets(List.of(reader.read(Kind.TARGET)));
            default -> opcode >= GETSTATIC && opcode <= NEW ? readEntry(reader) : new Plain(opcode);
        };
    }

    private StackInstruction readEntry(FieldReader reader) {
        return far.entries.get(reader.read(Kind.INDEX));
    }

    /** {@return the switch with these cases, named for the way in which they are encoded} */
    public static Switch switchOf(SwitchCases cases) {
        return new Switch(
                cases.suitsTable() ? TABLESWITCH : LOOKUPSWITCH,
                IntStream.of(cases.keys()).boxed().toList(),
                IntStream.of(cases.targets()).boxed().toList());
    }

    private static int[] arrayOf(List<Integer> numbers) {
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }
}
