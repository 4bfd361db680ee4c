package dev.unstack.translator.assemble;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.code.RegisterText;
import dev.unstack.translator.testing.HostCalls;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Runs register code without a register machine: as bytecode that keeps each register in a local. */
public final class RegisterCodeOnHost {
    private static final int[] ARGUMENTS = {-7, 0, 1, 2, 3, 100};

    private RegisterCodeOnHost() {}

    /** Holds the code of a static method of two ints to what its bytecode does on the real JVM. */
    public static void assertActsLikeItsBytecode(RegisterCode code) {
        MethodInfo method = code.method();
        HostCalls expected =
                new HostCalls(name -> method.owner().bytes(), method.owner().name(), method.name());
        HostCalls actual = new HostCalls(name -> assemble(code), method.owner().name(), method.name());
        String listing = RegisterText.of(code);
        for (int first : ARGUMENTS) {
            for (int second : ARGUMENTS) {
                assertThat(actual.call(first, second))
                        .as("(%d, %d) in%n%s", first, second, listing)
                        .isEqualTo(expected.call(first, second));
            }
        }
    }

    private static byte[] assemble(RegisterCode code) {
        MethodInfo method = code.method();
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, method.owner().name(), null, "java/lang/Object", null);
        new MethodAssembler(
                        code,
                        writer.visitMethod(method.access(), method.name(), method.descriptor(), null, null),
                        false)
                .assemble();
        return writer.toByteArray();
    }
}
