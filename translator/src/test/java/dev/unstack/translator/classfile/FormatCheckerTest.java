package dev.unstack.translator.classfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_6;

import dev.unstack.translator.testing.RawClasses;
import dev.unstack.translator.testing.Verdicts;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.Label;

/** The format checks that come before verification, each against the running JVM. */
class FormatCheckerTest {
    private static final byte[] VALID = RawClasses.method(V17, "m", "()V", code -> code.visitInsn(RETURN));

    static Stream<Named<byte[]>> isAFormatError() {
        return Stream.of(
                named("empty", new byte[0]),
                named("text", "not a class file".getBytes(UTF_8)),
                named("extra bytes", Arrays.copyOf(VALID, VALID.length + 1)),
                named("final and abstract", RawClasses.type(V17, ACC_FINAL | ACC_ABSTRACT, writer -> {})),
                named("interface not abstract", RawClasses.type(V17, ACC_INTERFACE, writer -> {})),
                named("public and private", field(ACC_PUBLIC | ACC_PRIVATE, "f", "I", null)),
                named("final and volatile", field(ACC_FINAL | ACC_VOLATILE, "f", "I", null)),
                named("field name", field(0, "a;b", "I", null)),
                named("void field", field(0, "f", "V", null)),
                named("256 dimensions", field(0, "f", "[".repeat(256) + "I", null)),
                named("constant of another type", field(ACC_STATIC, "f", "I", "text")),
                named("no code", bodiless(0, "m", "()V")),
                named("method name", bodiless(ACC_NATIVE, "<m>", "()V")),
                named("native constructor", bodiless(ACC_NATIVE, "<init>", "()V")),
                named("256 argument slots", bodiless(ACC_NATIVE, "m", "(" + "I".repeat(255) + ")V")),
                named(
                        "arguments past the locals",
                        RawClasses.method(V17, "m", "(JJI)V", code -> code.visitInsn(RETURN))),
                named(
                        "constructor with a result",
                        RawClasses.method(V17, "<init>", "()I", code -> code.visitInsn(RETURN))),
                named("method type too early", RawClasses.type(V1_6, writer -> writer.newMethodType("()V"))),
                named("duplicate field", RawClasses.type(V17, writer -> {
                    writer.visitField(0, "f", "I", null, null);
                    writer.visitField(0, "f", "I", null, null);
                })),
                named("empty handler range", RawClasses.method(V1_5, "m", "()V", code -> {
                    var start = new Label();
                    code.visitTryCatchBlock(start, start, start, null);
                    code.visitLabel(start);
                    code.visitInsn(RETURN);
                })));
    }

    @ParameterizedTest
    @MethodSource
    void isAFormatError(byte[] bytes) {
        assertThat(Verdicts.ours(bytes)).isEqualTo(Verdicts.ofJvm(bytes)).isEqualTo("ClassFormatError");
    }

    @Test
    void everyTruncationIsAFormatError() {
        for (int length = 0; length < VALID.length; length++) {
            isAFormatError(Arrays.copyOf(VALID, length));
        }
    }

    @Test
    void versionsRunFrom45ToThatOfTheJdk() {
        int newest = Runtime.version().feature() + 44;
        for (int version = 44; version <= newest + 1; version++) {
            byte[] bytes = RawClasses.type(version, writer -> {});
            boolean isSupported = version >= 45 && version <= newest;
            assertThat(Verdicts.ours(bytes))
                    .isEqualTo(Verdicts.ofJvm(bytes))
                    .isEqualTo(isSupported ? Verdicts.ACCEPTED : "UnsupportedClassVersionError");
        }
    }

    private static byte[] field(int access, String name, String descriptor, Object value) {
        return RawClasses.type(V17, writer -> writer.visitField(access, name, descriptor, null, value));
    }

    private static byte[] bodiless(int access, String name, String descriptor) {
        return RawClasses.type(V17, writer -> writer.visitMethod(access, name, descriptor, null, null));
    }
}
