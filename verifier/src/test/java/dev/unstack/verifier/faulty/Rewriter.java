package dev.unstack.verifier.faulty;

import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Shell;
import dev.unstack.verifier.tool.Jars;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A bytecode tool with one known fault: it turns each instruction of one opcode into another. */
public final class Rewriter {
    private Rewriter() {}

    /** The command line for {@code --through}. */
    public static String command(int opcode, int replacement) {
        return Shell.quote(HostJvm.current().java()) + " -XX:TieredStopAtLevel=1 -Xshare:auto -cp '"
                + System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "")
                + "' "
                + Rewriter.class.getName() + " " + opcode + " " + replacement + " {in} {out}";
    }

    public static void main(String[] arguments) throws IOException {
        Map<String, byte[]> files = Jars.read(Path.of(arguments[2]));
        UnaryOperator<byte[]> rewrite = replacing(Integer.parseInt(arguments[0]), Integer.parseInt(arguments[1]));
        files.replaceAll((name, bytes) -> name.endsWith(".class") ? rewrite.apply(bytes) : bytes);
        Jars.write(files, Path.of(arguments[3]));
    }

    /** A negative replacement makes it crash on the opcode. */
    public static UnaryOperator<byte[]> replacing(int opcode, int replacement) {
        return bytes -> {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            for (MethodNode method : type.methods) {
                for (AbstractInsnNode instruction : method.instructions.toArray()) {
                    if (instruction.getOpcode() == opcode && replacement < 0) {
                        throw new UnsupportedOperationException("opcode " + opcode);
                    } else if (instruction.getOpcode() == opcode) {
                        method.instructions.set(instruction, new InsnNode(replacement));
                    }
                }
            }
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            return writer.toByteArray();
        };
    }
}
