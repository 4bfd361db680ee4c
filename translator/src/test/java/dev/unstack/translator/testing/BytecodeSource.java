package dev.unstack.translator.testing;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.util.Printer;

/**
 * Assembles bytecode that no Java compiler would write. Statements end in a semicolon or a line break. Besides
 * instructions there are labels, {@code name:}, and {@code try FROM TO HANDLER [CLASS]}. A {@code tableswitch} lists
 * its default and then its cases from zero.
 */
public final class BytecodeSource {
    private static final int MAX_STACK = 320;
    private static final int MAX_LOCALS = 48;
    private static final List<String> MNEMONICS = Arrays.asList(Printer.OPCODES);

    private final Map<String, Label> labels = new HashMap<>();
    private final MethodVisitor out;

    private BytecodeSource(MethodVisitor out) {
        this.out = out;
    }

    /** The method {@code Sample.run}, in a class file old enough for subroutines. */
    public static MethodInfo method(String descriptor, String source) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V1_5, Opcodes.ACC_PUBLIC, "Sample", null, "java/lang/Object", null);
        MethodVisitor out = writer.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, "run", descriptor, null, null);
        BytecodeSource assembler = new BytecodeSource(out);
        for (String statement : source.replace(":", ":;").split("[;\n]")) {
            if (!statement.isBlank()) {
                assembler.statement(statement.strip().split(" +"));
            }
        }
        out.visitMaxs(MAX_STACK, MAX_LOCALS);
        return ClassFile.parse(writer.toByteArray()).methods().get(0);
    }

    private void statement(String[] words) {
        if (words[0].endsWith(":")) {
            out.visitLabel(label(words[0].replace(":", "")));
        } else if (words[0].equals("try")) {
            out.visitTryCatchBlock(
                    label(words[1]), label(words[2]), label(words[3]), words.length > 4 ? words[4] : null);
        } else {
            instruction(MNEMONICS.indexOf(words[0].toUpperCase(Locale.ROOT)), words);
        }
    }

    private void instruction(int opcode, String[] words) {
        if (opcode < 0) {
            throw new IllegalArgumentException("no instruction is called " + words[0]);
        } else if (words.length == 1) {
            out.visitInsn(opcode);
        } else if (opcode == Opcodes.BIPUSH || opcode == Opcodes.NEWARRAY) {
            out.visitIntInsn(opcode, Integer.parseInt(words[1]));
        } else if (opcode == Opcodes.IINC) {
            out.visitIincInsn(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
        } else if (opcode == Opcodes.TABLESWITCH) {
            Label[] cases = Arrays.stream(words).skip(2).map(this::label).toArray(Label[]::new);
            out.visitTableSwitchInsn(0, cases.length - 1, label(words[1]), cases);
        } else if (Character.isDigit(words[1].charAt(0))) {
            out.visitVarInsn(opcode, Integer.parseInt(words[1]));
        } else {
            out.visitJumpInsn(opcode, label(words[1]));
        }
    }

    private Label label(String name) {
        return labels.computeIfAbsent(name, unused -> new Label());
    }
}
