package dev.unstack.verifier.report.listing;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.translator.machine.RegisterMachine;
import dev.unstack.translator.schedule.StackScheduler;
import dev.unstack.translator.stackcode.ClassFileCode;
import dev.unstack.translator.stackcode.ScheduledCode;
import dev.unstack.translator.stackcode.StackCode;
import dev.unstack.translator.stackcode.StackEncoding;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.measure.trace.CodeListing;

/**
 * What methods are translated for.
 *
 * @param level the pipeline, as a report names it
 */
public record Target(Machine machine, Encoding encoding, String level) {
    /** The heading of a method's code. The reference has no level. */
    String title() {
        return machine.name() + " code" + (machine.equals(Machine.STACK) ? "" : " " + level);
    }

    Size sizeOf(Bytecode code) {
        return new Size(code.instructionCount(), encoding.encode(code).size());
    }

    MachineCode translate(MethodInfo method, Translator translator) {
        if (machine instanceof RegisterMachine registers) {
            RegisterCode code = translator.forMachine(registers).translate(method);
            Size size =
                    new Size(code.instructions().size(), code.encode(encoding).size());
            return new MachineCode(
                    method,
                    size,
                    code.registerCount(),
                    frameOf(code),
                    () -> CodeListing.uncounted(MethodId.of(method), code));
        } else if (machine.equals(Machine.STACK)) {
            return onStack(new ClassFileCode(method), sizeOf(method.requireCode()));
        }
        ScheduledCode code = StackScheduler.schedule(translator.translate(method));
        return onStack(
                code,
                new Size(code.size(), new StackEncoding(code).encode(encoding).size()));
    }

    private static MachineCode onStack(StackCode code, Size size) {
        String frame = Size.counted(code.maxLocals(), "local") + ", " + Size.counted(code.maxStack(), "stack slot");
        return new MachineCode(
                code.method(), size, code.maxLocals() + code.maxStack(), frame, () -> CodeListing.uncounted(code));
    }

    private static String frameOf(RegisterCode code) {
        int slots = Math.max(0, code.registerCount() - code.addressing().registers());
        int registers = code.registerCount() - slots - (code.addressing().hasAccumulator() ? 1 : 0);
        return Size.counted(registers, "register") + (slots == 0 ? "" : ", " + Size.counted(slots, "spill slot"));
    }
}
