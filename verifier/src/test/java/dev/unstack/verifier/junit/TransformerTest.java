package dev.unstack.verifier.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.verifier.faulty.Rewriter;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.opentest4j.AssertionFailedError;

class TransformerTest {
    /** Called by the code that {@link #callingTheTest} adds. */
    public static final class Hook {
        private Hook() {}

        public static void enter() {}
    }

    private static byte[] callingTheTest(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, 0);
        for (MethodNode method : type.methods) {
            if (method.instructions.size() > 0) {
                method.instructions.insert(
                        new MethodInsnNode(Opcodes.INVOKESTATIC, Type.getInternalName(Hook.class), "enter", "()V"));
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    @Test
    void anInstrumenterThatCallsTheTestsOwnClassPasses() {
        assertThatCode(() -> Transformer.of(TransformerTest::callingTheTest).assertKeepsBehaviour(1, 5))
                .doesNotThrowAnyException();
    }

    @Test
    @Tag("slow")
    void aWrongResultFailsWithTheMethodBeforeAndAfter() {
        assertThatThrownBy(Transformer.of(Rewriter.replacing(Opcodes.ISHR, Opcodes.IUSHR))::assertKeepsBehaviour)
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageStartingWith("the tool changes a result")
                .hasMessageMatching(
                        "(?s).*First divergence.*At fault: p\\..*Its code before.*: ishr.*Its code after.*: iushr.*");
    }

    @Test
    @Tag("slow")
    void codeThatNoLongerVerifiesFails() {
        assertThatThrownBy(Transformer.of(Rewriter.replacing(Opcodes.IXOR, Opcodes.LXOR))::assertKeepsBehaviour)
                .hasMessageStartingWith("the tool makes code that the JVM refuses with VerifyError")
                .hasMessageContaining(": lxor");
    }

    @Test
    @Tag("slow")
    void aCrashFailsWithItsTraceAndASmallProgram() {
        assertThatThrownBy(Transformer.of(Rewriter.replacing(Opcodes.LMUL, -1))::assertKeepsBehaviour)
                .hasMessageStartingWith(
                        "the tool fails with UnsupportedOperationException in " + Rewriter.class.getName())
                .hasMessageContaining(": lmul")
                .satisfies(
                        failure -> assertThat(failure.getMessage().lines().filter(line -> line.matches(" +\\d+: .*")))
                                .hasSizeLessThan(25));
    }
}
