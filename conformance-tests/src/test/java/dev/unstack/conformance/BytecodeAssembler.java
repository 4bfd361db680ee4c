package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FSTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.TABLESWITCH;
import static org.objectweb.asm.Opcodes.V1_6;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.util.Printer;

/**
 * Assembles the classes of a {@code .j} file. Words are separated by any white space, and {@code #} starts a comment.
 *
 * <pre>
 * class FLAG... NAME VERSION SUPERCLASS [implements NAME]...
 * field FLAG... NAME DESCRIPTOR [= CONSTANT]
 * method FLAG... NAME DESCRIPTOR [catch START END HANDLER TYPE|any]... [LABEL: | INSTRUCTION]...
 * case NAME RESULT ...                 short for: method public static NAME ()RESULT
 * </pre>
 *
 * Stack maps are computed from version 51. ASM chooses the encoding, such as {@code wide}, and {@code pad N} adds
 * enough {@code nop}s to force a far jump.
 */
final class BytecodeAssembler {
    private static final Pattern WORD = Pattern.compile("#.*|\"[^\"]*\"|\\S+");
    private static final List<String> MNEMONICS = List.of(Printer.OPCODES);
    private static final Map<String, Integer> FLAGS = Map.of(
            "public",
            ACC_PUBLIC,
            "private",
            ACC_PRIVATE,
            "protected",
            ACC_PROTECTED,
            "static",
            ACC_STATIC,
            "final",
            ACC_FINAL,
            "synchronized",
            ACC_SYNCHRONIZED,
            "abstract",
            ACC_ABSTRACT,
            "interface",
            ACC_INTERFACE | ACC_ABSTRACT);

    private final Deque<String> words = new ArrayDeque<>();
    private final Map<String, Label> labels = new HashMap<>();
    private MethodVisitor code;

    private BytecodeAssembler(String text) {
        WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !word.startsWith("#"))
                .forEach(words::add);
    }

    /** The class files by name, in the order of the text. */
    static Map<String, byte[]> assemble(String text) {
        var assembler = new BytecodeAssembler(text);
        Map<String, byte[]> classes = new LinkedHashMap<>();
        while (assembler.accept("class")) {
            assembler.type(classes);
        }
        assertThat(assembler.words).as("words that belong to no class").isEmpty();
        return classes;
    }

    private void type(Map<String, byte[]> classes) {
        int access = flags();
        String name = next();
        int version = number();
        String superName = next();
        List<String> interfaces = new ArrayList<>();
        while (accept("implements")) {
            interfaces.add(next());
        }
        var writer = new ClassWriter(version > V1_6 ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS);
        writer.visit(version, access, name, null, superName, interfaces.toArray(String[]::new));
        while (!words.isEmpty() && !words.peek().equals("class")) {
            switch (next()) {
                case "field" -> writer.visitField(flags(), next(), next(), null, accept("=") ? constant() : null);
                case "method" -> body(writer.visitMethod(flags(), next(), next(), null, null));
                case "case" -> body(writer.visitMethod(ACC_PUBLIC | ACC_STATIC, next(), "()" + next(), null, null));
                default -> throw new IllegalArgumentException("expected a member before " + words.peek());
            }
        }
        classes.put(name, writer.toByteArray());
    }

    private void body(MethodVisitor method) {
        code = method;
        labels.clear();
        while (!words.isEmpty() && !Set.of("class", "field", "method", "case").contains(words.peek())) {
            String word = next();
            if (word.endsWith(":")) {
                code.visitLabel(label(word.substring(0, word.length() - 1)));
            } else if (word.equals("catch")) {
                code.visitTryCatchBlock(label(next()), label(next()), label(next()), accept("any") ? null : next());
            } else if (word.equals("pad")) {
                IntStream.range(0, number()).forEach(i -> code.visitInsn(NOP));
            } else {
                assertThat(MNEMONICS).contains(word.toUpperCase(Locale.ROOT));
                instruction(MNEMONICS.indexOf(word.toUpperCase(Locale.ROOT)));
            }
        }
        code.visitMaxs(0, 0);
    }

    private void instruction(int opcode) {
        switch (opcode) {
            case BIPUSH, SIPUSH, NEWARRAY -> code.visitIntInsn(opcode, number());
            case LDC -> code.visitLdcInsn(constant());
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD, ISTORE, LSTORE, FSTORE, DSTORE, ASTORE, RET ->
                code.visitVarInsn(opcode, number());
            case IINC -> code.visitIincInsn(number(), number());
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> code.visitFieldInsn(opcode, next(), next(), next());
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> {
                boolean isInterface = opcode == INVOKEINTERFACE || accept("interface");
                code.visitMethodInsn(opcode, next(), next(), next(), isInterface);
            }
            case INVOKEDYNAMIC -> code.visitInvokeDynamicInsn(next(), next(), (Handle) constant(), arguments());
            case NEW, ANEWARRAY, CHECKCAST, INSTANCEOF -> code.visitTypeInsn(opcode, next());
            case MULTIANEWARRAY -> code.visitMultiANewArrayInsn(next(), number());
            case TABLESWITCH -> code.visitTableSwitchInsn(0, 1, label(next()), label(next()), label(next()));
            default -> {
                if ((opcode >= IFEQ && opcode <= JSR) || opcode == IFNULL || opcode == IFNONNULL) {
                    code.visitJumpInsn(opcode, label(next()));
                } else {
                    code.visitInsn(opcode);
                }
            }
        }
    }

    private Object constant() {
        String word = next();
        return switch (word) {
            case "long" -> Long.valueOf(next());
            case "float" -> Float.valueOf(next());
            case "double" -> Double.valueOf(next());
            case "type" -> Type.getType(next());
            case "handle" -> new Handle(List.of(Printer.HANDLE_TAG).indexOf(next()), next(), next(), next(), false);
            case "dynamic" -> new ConstantDynamic(next(), next(), (Handle) constant(), arguments());
            default -> word.startsWith("\"") ? word.substring(1, word.length() - 1) : Integer.valueOf(word);
        };
    }

    /** The static arguments of a bootstrap method, between braces. */
    private Object[] arguments() {
        List<Object> arguments = new ArrayList<>();
        if (accept("{")) {
            while (!accept("}")) {
                arguments.add(constant());
            }
        }
        return arguments.toArray();
    }

    private int flags() {
        int access = 0;
        while (FLAGS.containsKey(words.peek())) {
            access |= FLAGS.get(next());
        }
        return access;
    }

    private Label label(String name) {
        return labels.computeIfAbsent(name, unused -> new Label());
    }

    private boolean accept(String word) {
        return word.equals(words.peek()) && words.remove(word);
    }

    private int number() {
        return Integer.parseInt(next());
    }

    private String next() {
        return words.remove();
    }
}
