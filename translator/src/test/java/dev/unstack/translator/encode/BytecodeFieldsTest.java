package dev.unstack.translator.encode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.testing.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class BytecodeFieldsTest {
    /** A table of nine cases at index 1, and a lookup of five at index 3. */
    private static Bytecode switches() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_5, 0, "Switches", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(Opcodes.ACC_STATIC, "run", "(I)V", null, null);
        Label lookup = new Label();
        Label end = new Label();
        code.visitVarInsn(Opcodes.ILOAD, 0);
        code.visitTableSwitchInsn(1, 9, lookup, Collections.nCopies(9, end).toArray(Label[]::new));
        code.visitLabel(lookup);
        code.visitVarInsn(Opcodes.ILOAD, 0);
        code.visitLookupSwitchInsn(
                end,
                new int[] {1, 10, 100, 1000, 10_000},
                Collections.nCopies(5, end).toArray(Label[]::new));
        code.visitLabel(end);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        return ClassFile.parse(writer.toByteArray()).methods().get(0).requireCode();
    }

    @Test
    void aSwitchFetchesItsHeaderAndTheEntriesThatItReads() {
        EncodedCode bytes = Encoding.BYTES.encode(switches());
        EncodedCode words = Encoding.WORD32.encode(switches());

        assertThat(bytes.sizeOf(1)).isEqualTo(1 + 2 + 12 + 9 * 4);
        assertThat(bytes.fetchedBy(1)).isEqualTo(13 + 4);
        assertThat(bytes.fetchedBy(3)).isEqualTo(9 + 3 * 8);
        assertThat(words.fetchedBy(1)).isEqualTo(12 + 4);
        assertThat(words.fetchedBy(3)).isEqualTo(8 + 3 * 8);
    }

    @Test
    void realBytecodeDecodesBackFromWords() {
        Samples.jdkClasses().stream()
                .flatMap(file -> file.methods().stream())
                .map(MethodInfo::code)
                .filter(Objects::nonNull)
                .forEach(BytecodeFieldsTest::assertDecodesBack);
    }

    private static void assertDecodesBack(Bytecode code) {
        EncodedCode encoded = Encoding.WORD32.encode(code);
        List<Fields> expected = BytecodeFields.of(code);
        int[] offsets = new int[expected.size() + 1];
        Arrays.setAll(offsets, index -> index == 0 ? 0 : offsets[index - 1] + encoded.sizeOf(index - 1));
        FieldReader in = Encoding.WORD32.reader(encoded.toBytes());
        for (Fields instruction : expected) {
            int opcode = in.opcode();
            List<Fields.Field> fields = new ArrayList<>();
            for (Fields.Kind kind : BytecodeFields.kindsOf(opcode)) {
                int value = in.read(kind);
                fields.add(new Fields.Field(
                        kind, kind == Fields.Kind.TARGET ? Arrays.binarySearch(offsets, value) : value));
            }
            assertThat(opcode).isEqualTo(instruction.opcode);
            assertThat(fields).isEqualTo(instruction.fields);
            if (RawOpcodes.isSwitch(opcode)) {
                SwitchCases cases = in.cases();
                assertThat(cases.keys).isEqualTo(instruction.cases.keys);
                assertThat(Arrays.stream(cases.targets)
                                .map(offset -> Arrays.binarySearch(offsets, offset))
                                .toArray())
                        .isEqualTo(instruction.cases.targets);
            }
        }
        assertThat(in.hasNext()).isFalse();
    }
}
