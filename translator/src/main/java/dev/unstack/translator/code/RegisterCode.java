package dev.unstack.translator.code;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Register;
import dev.unstack.translator.encode.EncodedCode;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.ir.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One method as the register machine runs it, starting at the first instruction. A register holds one value of any
 * type. Parameters arrive in the registers numbered as their JVM local slots. It is safe to share between threads.
 */
public final class RegisterCode {
    private final MethodInfo method;
    private final Addressing addressing;
    private final int registerCount;
    private final List<RegisterInstruction> instructions;
    private final List<RegisterHandler> handlers;

    // Computed on demand. They are immutable, so threads that race at worst compute them twice.
    private @Nullable RegisterLiveness liveness;
    private @Nullable RegisterLiveness referenceLiveness;

    RegisterCode(
            MethodInfo method,
            Addressing addressing,
            int registerCount,
            List<RegisterInstruction> instructions,
            List<RegisterHandler> handlers) {
        this.method = method;
        this.addressing = addressing;
        this.registerCount = registerCount;
        this.instructions = List.copyOf(instructions);
        this.handlers = List.copyOf(handlers);
    }

    /** {@return the method that this is the code of} */
    public MethodInfo method() {
        return method;
    }

    /** {@return the size of the frame, which is at least the number of slots that the parameters take} */
    public int registerCount() {
        return registerCount;
    }

    /** {@return the number of slots at the start of the frame in which the parameters arrive} */
    public int parameterSlots() {
        Signature signature = Signature.of(method);
        int slots = 0;
        for (int i = 0; i < signature.operandCount(); i++) {
            slots += signature.operand(i).slots();
        }
        return slots;
    }

    /** {@return how the instructions name their registers} */
    public Addressing addressing() {
        return addressing;
    }

    /** {@return whether an operand or a result is the accumulator} */
    public boolean isAccumulator(@Nullable Operand operand) {
        return addressing.hasAccumulator()
                && operand instanceof Register register
                && register.number() == registerCount - 1;
    }

    /** {@return whether an operand or a result is a spill slot} */
    public boolean isSpillSlot(@Nullable Operand operand) {
        return operand instanceof Register register && register.number() >= addressing.registers();
    }

    /** {@return what listings call a place in the frame: {@code r2}, the spill slot {@code s0}, or {@code acc}} */
    public String nameOf(int register) {
        if (addressing.hasAccumulator() && register == registerCount - 1) {
            return "acc";
        }
        return register < addressing.registers() ? "r" + register : "s" + (register - addressing.registers());
    }

    /** {@return the instructions} */
    public List<RegisterInstruction> instructions() {
        return instructions;
    }

    /** {@return the exception table} */
    public List<RegisterHandler> handlers() {
        return handlers;
    }

    /** {@return the size of the instructions in whole bytes} Constant and exception tables are not counted. */
    public int codeBytes() {
        return encode(Encoding.BYTES).size();
    }

    /** {@return the instructions in an encoding} */
    public EncodedCode encode(Encoding encoding) {
        return encoding.encode(new Encoder(this).instructions());
    }

    /** {@return a new array of the instructions, encoded in whole bytes} */
    public byte[] encode() {
        return encode(Encoding.BYTES).toBytes();
    }

    /** {@return the instructions that bytes in an encoding stand for, without origins or source names} */
    public List<RegisterInstruction> decode(byte[] bytes, Encoding encoding) {
        return new Decoder(encoding.reader(bytes), new Encoder(this).table(), method, addressing, registerCount)
                .decode();
    }

    /** {@return the instructions that bytes from {@link #encode()} stand for} */
    public List<RegisterInstruction> decode(byte[] bytes) {
        return decode(bytes, Encoding.BYTES);
    }

    /**
     * {@return this code with each instruction replaced by any number of others} Their targets are indices in this
     * code. Jumps and handlers lead to the first replacement of their target.
     *
     * @param renumbering the new number of each register that an exception lands in
     */
    public RegisterCode replacing(
            List<List<RegisterInstruction>> replacements, int newRegisterCount, IntUnaryOperator renumbering) {
        int[] newIndex = new int[instructions.size() + 1];
        List<RegisterInstruction> expanded = new ArrayList<>();
        for (int index = 0; index < instructions.size(); index++) {
            for (RegisterInstruction replacement : replacements.get(index)) {
                expanded.add(replacement.with(replacement.result(), replacement.operands()));
            }
            newIndex[index + 1] = expanded.size();
        }
        for (RegisterInstruction instruction : expanded) {
            Arrays.setAll(instruction.targets, i -> newIndex[instruction.targets[i]]);
        }
        List<RegisterHandler> table = new ArrayList<>();
        for (RegisterHandler handler : handlers) {
            table.add(new RegisterHandler(
                    newIndex[handler.start()],
                    newIndex[handler.end()],
                    handler.catchType(),
                    handler.origin(),
                    newIndex[handler.target()],
                    renumbering.applyAsInt(handler.register())));
        }
        return new RegisterCode(method, addressing, newRegisterCount, expanded, table);
    }

    /** {@return the registers that may still be read when an instruction is about to run, in ascending order} */
    public List<Register> liveBefore(int index) {
        RegisterLiveness known = liveness;
        if (known == null) {
            known = new RegisterLiveness(this, true);
            liveness = known;
        }
        return known.before(index);
    }

    /** {@return a new set of the numbers of the registers that hold a live reference before an instruction} */
    public BitSet liveReferences(int index) {
        RegisterLiveness known = referenceLiveness;
        if (known == null) {
            known = new RegisterLiveness(this, false);
            referenceLiveness = known;
        }
        BitSet references = new BitSet();
        for (Register register : known.before(index)) {
            references.set(register.number());
        }
        return references;
    }

    /** {@return the source variable in a register before an instruction, or null if it has no name or is dead} */
    public @Nullable String registerName(int register, int index) {
        for (Register live : liveBefore(index)) {
            if (live.number() == register) {
                return live.name();
            }
        }
        return null;
    }
}
