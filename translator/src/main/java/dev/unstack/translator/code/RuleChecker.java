package dev.unstack.translator.code;

import dev.unstack.translator.code.Operand.Register;

/** Holds register code to the rules of its machine, and to its frame, which is read without bounds checks. */
public final class RuleChecker {
    private RuleChecker() {}

    /**
     * Checks every instruction.
     *
     * @throws InvalidCodeException for the first that breaks a rule
     */
    public static void check(RegisterCode code, Lowering machine) {
        for (int index = 0; index < code.instructions().size(); index++) {
            RegisterInstruction instruction = code.instructions().get(index);
            require(staysInFrame(instruction, code), "it names a register outside the frame", code, index);
            String rule = machine.ruleBrokenBy(instruction, code);
            if (rule != null) {
                throw new InvalidCodeException(code, index, rule);
            }
        }
        for (RegisterHandler handler : code.handlers()) {
            require(
                    isInFrame(handler.register(), code),
                    "its exception lands outside the frame",
                    code,
                    handler.target());
        }
        require(code.registerCount() >= code.parameterSlots(), "the frame has no room for the parameters", code, 0);
    }

    private static boolean staysInFrame(RegisterInstruction instruction, RegisterCode code) {
        Register result = instruction.result();
        boolean stays = result == null || isInFrame(result.number(), code);
        for (int i = 0; i < instruction.operandCount(); i++) {
            stays &= !(instruction.operand(i) instanceof Register register) || isInFrame(register.number(), code);
        }
        return stays;
    }

    private static boolean isInFrame(int register, RegisterCode code) {
        return register >= 0 && register < code.registerCount();
    }

    private static void require(boolean holds, String fault, RegisterCode code, int index) {
        if (!holds) {
            throw new InvalidCodeException(code, index, fault);
        }
    }
}
