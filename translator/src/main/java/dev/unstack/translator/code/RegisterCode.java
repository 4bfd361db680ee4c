package dev.unstack.translator.code;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Operand.Register;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One method as the register machine runs it, starting at the first instruction. A register holds one value of any
 * type. Parameters arrive in the registers numbered as their JVM local slots. It is safe to share between threads.
 */
public final class RegisterCode {
    private final MethodInfo method;
    private final int registerCount;
    private final List<RegisterInstruction> instructions;
    private final List<RegisterHandler> handlers;

    // Computed on demand. They are immutable, so threads that race at worst compute them twice.
    private @Nullable RegisterLiveness liveness;
    private @Nullable RegisterLiveness referenceLiveness;
    private @Nullable Encoding encoding;

    RegisterCode(
            MethodInfo method,
            int registerCount,
            List<RegisterInstruction> instructions,
            List<RegisterHandler> handlers) {
        this.method = method;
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

    /** {@return the instructions} */
    public List<RegisterInstruction> instructions() {
        return instructions;
    }

    /** {@return the exception table} */
    public List<RegisterHandler> handlers() {
        return handlers;
    }

    /** {@return the size in bytes of the encoded instructions} Constant and exception tables are not counted. */
    public int codeBytes() {
        return encoding().size();
    }

    /** {@return the size in bytes of one encoded instruction} */
    public int encodedSize(int index) {
        return encoding().sizeOf(index);
    }

    /** {@return a new array of the encoded instructions} */
    public byte[] encode() {
        return encoding().toBytes();
    }

    /** {@return the instructions that bytes from {@link #encode} stand for, without origins or source names} */
    public List<RegisterInstruction> decode(byte[] bytes) {
        return Decoder.decode(bytes, encoding().table(), method);
    }

    private Encoding encoding() {
        Encoding known = encoding;
        if (known == null) {
            known = new Encoding(this);
            encoding = known;
        }
        return known;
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
