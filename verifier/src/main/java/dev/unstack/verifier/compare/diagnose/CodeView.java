package dev.unstack.verifier.compare.diagnose;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Location;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.code.Operand;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.ir.Effect;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.stackcode.StackEffect;
import dev.unstack.translator.stackcode.StackInstruction;
import dev.unstack.translator.stackcode.StackOpcodes;
import dev.unstack.translator.stackcode.StackText;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.stack.PreparedCode;
import dev.unstack.verifier.stack.ScheduledMethod;
import dev.unstack.verifier.stack.StackMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads the events of one method in the same terms, whichever machine runs it. */
final class CodeView {
    private final Code code;
    private final @Nullable RegisterCode registers;
    private final @Nullable Site[] sites;

    CodeView(Code code) {
        this.code = code;
        registers = code instanceof RegisterMethod method ? method.registerCode() : null;
        sites = new Site[code.instructionCount()];
        for (int index = 0; index < sites.length; index++) {
            Location origin = code.location(index);
            Site site = Site.at(origin.method(), origin.offset());
            sites[index] = site != null && performs(index, site) ? site : null;
        }
    }

    private boolean performs(int index, Site site) {
        if (registers != null) {
            return performs(registers.instructions().get(index), site);
        }
        // Loads and shuffles share their origin with what they serve.
        StackInstruction instruction = ((PreparedCode<?>) code).stackCode().instruction(index);
        int opcode = instruction.opcode();
        return StackEffect.of(instruction).popped().length() >= site.operands().size()
                && switch (site.kind()) {
                    case CALL -> StackOpcodes.isInvoke(opcode);
                    case RETURN -> RawOpcodes.isReturn(opcode);
                    case WRITE ->
                        opcode == Opcodes.PUTFIELD
                                || opcode == Opcodes.PUTSTATIC
                                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
                    case THROW -> false;
                };
    }

    /** A move or a null check may share its origin with a call. */
    private static boolean performs(RegisterInstruction instruction, Site site) {
        Opcode opcode = instruction.opcode();
        return instruction.operandCount() >= site.operands().size()
                && switch (site.kind()) {
                    case CALL -> opcode.isInvoke();
                    case RETURN -> opcode == Opcode.RETURN;
                    case WRITE -> opcode.has(Effect.WRITES);
                    case THROW -> false;
                };
    }

    @Nullable
    Site site(int index) {
        return sites[index];
    }

    boolean isExplicitThrow(int index) {
        Location origin = code.location(index);
        return origin.method().requireCode().operation(origin.offset()) == Opcodes.ATHROW;
    }

    /** The values that the frame's instruction is about to use. */
    List<String> operands(Frame frame, Site site) {
        List<String> values = new ArrayList<>();
        if (registers == null) {
            int slot = frame.stackPointer
                    - site.operands().stream().mapToInt(Type::getSize).sum();
            for (Type type : site.operands()) {
                values.add(read(frame, slot, type));
                slot += type.getSize();
            }
        } else {
            RegisterInstruction instruction = registers.instructions().get(frame.index());
            int next = instruction.operandCount() - site.operands().size();
            for (Type type : site.operands()) {
                values.add(read(frame, instruction.operand(next++), type));
            }
        }
        return values;
    }

    private static String read(Frame frame, Operand operand, Type type) {
        if (operand instanceof Operand.Immediate constant) {
            return isReference(type)
                    ? ValueText.ofReference(constant.literal().string())
                    : ValueText.ofPrimitive(type, constant.literal().bits());
        }
        return read(frame, ((Operand.Register) operand).number(), type);
    }

    private static String read(Frame frame, int slot, Type type) {
        return isReference(type)
                ? ValueText.ofReference(frame.references[slot])
                : ValueText.ofPrimitive(type, frame.primitives[slot]);
    }

    private static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }

    Event describe(int index, Site site, List<String> values, long step) {
        Location origin = code.location(index);
        return new Event(
                site.kind(),
                site.target(),
                List.copyOf(values),
                MethodId.of(origin.method()),
                origin.method().owner().sourceFile(),
                origin.line(),
                origin.offset(),
                textOf(index, origin),
                MethodId.of(code.method.info()),
                code instanceof StackMethod ? origin.offset() : index,
                step);
    }

    private String textOf(int index, Location origin) {
        if (code instanceof ScheduledMethod scheduled) {
            return StackText.of(scheduled.stackCode().instruction(index));
        }
        return registers == null
                ? BytecodeText.instruction(origin.method(), origin.offset())
                : RegisterText.of(registers, index);
    }
}
