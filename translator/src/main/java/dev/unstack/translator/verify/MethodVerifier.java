package dev.unstack.translator.verify;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** What the two ways of verifying a method share: the static constraints, one step, and the wording of a failure. */
abstract sealed class MethodVerifier permits TypeChecker, TypeInference {
    private static final int NO_INSTRUCTION = -1;

    final MethodInfo method;
    final Bytecode code;
    final StaticConstraints constraints;
    final Subtyping subtyping;
    final TypeFrame frame;

    private final InstructionRules rules;

    /** For each handler, the version of the locals that was last sent to it. */
    private final int[] versionSent;

    private final CoveringHandlers covering;
    private int current = NO_INSTRUCTION;
    private boolean isDecodable;
    private @Nullable TypeState @Nullable [] recorded;

    MethodVerifier(MethodInfo method, VerifierTypes types) {
        this.method = method;
        this.code = method.requireCode();
        this.constraints = new StaticConstraints(method);
        this.subtyping = new Subtyping(types);
        this.frame = new TypeFrame(method, subtyping);
        this.rules = new InstructionRules(method, frame, new MemberRules(method.owner(), frame, types, subtyping));
        this.covering = new CoveringHandlers(code.handlers());
        this.versionSent = new int[code.handlers().size()];
    }

    /** Goes through the code, calling {@link #step} for each instruction with the frame as it stands before it. */
    abstract void analyse();

    /** Control may pass from the instruction at this offset to the target, with the frame as it now stands. */
    abstract void branch(int offset, int target);

    /** Control may pass to a handler, with the locals as they now stand and only the exception on the stack. */
    abstract void enterHandler(int target, VerificationType exception);

    final void verify() {
        try {
            checkStaticConstraints();
            analyse();
        } catch (TypeFault fault) {
            throw new VerificationException(place() + ": " + fault.getMessage(), fault.isFormatFault());
        }
    }

    /** Verifies the method, and gives the state before each instruction by its offset. */
    final @Nullable TypeState[] verifyAndRecord() {
        @Nullable TypeState[] states = new TypeState[code.length()];
        recorded = states;
        verify();
        return states;
    }

    private void checkStaticConstraints() {
        current = 0;
        while (current < code.length()) {
            current = constraints.decode(current);
        }
        isDecodable = true;
        for (current = 0; current < code.length(); current = code.next(current)) {
            constraints.checkOperands(current);
        }
        current = NO_INSTRUCTION;
        constraints.checkHandlers();
        for (Bytecode.Handler handler : code.handlers()) {
            TypeFault.require(code.maxStack() > 0, "Operand stack overflow: no room for an exception");
            if (!subtyping.isAssignable(caughtBy(handler), VerificationType.THROWABLE)) {
                throw TypeFault.mismatch("Bad catch type", VerificationType.THROWABLE, caughtBy(handler));
            }
        }
    }

    /** Names the instruction that a failure from here on is about. */
    final void moveTo(int offset) {
        current = offset;
    }

    /** Executes one instruction on the frame, and follows every edge from it but the one to the next instruction. */
    final void step(int offset) {
        current = offset;
        if (recorded != null) {
            recorded[offset] = frame.snapshot();
        }
        int operation = code.operation(offset);
        enterHandlers(offset);
        rules.execute(offset);
        if (operation == Opcodes.INVOKESPECIAL) {
            // A constructor that throws may have initialised its object or not, so a handler must allow for both.
            enterHandlers(offset);
        }
        for (int target : code.targets(offset)) {
            branch(offset, target);
        }
    }

    private void enterHandlers(int offset) {
        List<Bytecode.Handler> handlers = code.handlers();
        for (int i : covering.at(offset)) {
            Bytecode.Handler handler = handlers.get(i);
            if (versionSent[i] != frame.localsVersion()) {
                versionSent[i] = frame.localsVersion();
                enterHandler(handler.target(), caughtBy(handler));
            }
        }
    }

    private static VerificationType caughtBy(Bytecode.Handler handler) {
        String type = handler.catchType();
        return type == null ? VerificationType.THROWABLE : VerificationType.reference(type);
    }

    private String place() {
        if (current == NO_INSTRUCTION) {
            return method.toString();
        }
        String instruction = isDecodable ? " (" + BytecodeText.mnemonic(code.u1(current)) + ")" : "";
        return method + " at offset " + current + instruction;
    }
}
