package dev.unstack.verifier.fuzz;

import dev.unstack.verifier.bytecode.ClassFiles;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.util.Printer;

/** Names what a program does, coarsely: {@code ldiv} counts as {@code idiv}, and {@code ddiv} as {@code fdiv}. */
final class Operations {
    private static final Pattern SCAFFOLDING =
            Pattern.compile("nop|.const_.*|.ipush|ldc|load|store|pop2?|dup2?|goto|.?return|call|print|<init>");
    private static final Pattern STRUCTURE =
            Pattern.compile("if|.*switch|jsr|ret|athrow|catch|new|.*newarray|monitor.*|invoke.*|iinc|<clinit>");
    private static final Pattern PRINTING = Pattern.compile("java/(io/PrintStream|lang/(StringBuilder|System))");

    private Operations() {}

    static Set<String> essentialIn(ClassFiles program) {
        return new TreeSet<>(
                in(program).reject(name -> SCAFFOLDING.matcher(name).matches()).toSet());
    }

    static Set<String> changeBetween(ClassFiles before, ClassFiles after) {
        Bag<String> old = in(before);
        Bag<String> fresh = in(after);
        Set<String> change = new TreeSet<>();
        old.select(name -> old.occurrencesOf(name) > fresh.occurrencesOf(name)).forEach(name -> change.add("-" + name));
        fresh.select(name -> fresh.occurrencesOf(name) > old.occurrencesOf(name))
                .forEach(name -> change.add("+" + name));
        return change;
    }

    static Bag<String> in(ClassFiles program) {
        HashBag<String> names = new HashBag<>();
        for (String className : program.names()) {
            ClassNode type = new ClassNode();
            try {
                new ClassReader(program.get(className)).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            } catch (RuntimeException malformed) {
                names.add("malformed");
            }
            for (MethodNode method : type.methods) {
                if (method.name.startsWith("<")) {
                    names.add(method.name);
                }
                names.addOccurrences("catch", method.tryCatchBlocks.size());
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction.getOpcode() >= 0) {
                        names.add(nameOf(instruction));
                    }
                }
            }
        }
        return names;
    }

    static String nameOf(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call && call.name.equals("<init>")) {
            return call.name;
        } else if (instruction instanceof MethodInsnNode call && call.owner.startsWith("java/")) {
            return PRINTING.matcher(call.owner).matches() || call.name.equals("getClass")
                    ? "print"
                    : call.owner + "." + call.name;
        } else if (instruction instanceof FieldInsnNode field) {
            boolean isLog = PRINTING.matcher(field.owner).matches() || field.desc.contains("StringBuilder");
            boolean reads = field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC;
            return isLog
                    ? "print"
                    : (reads ? "getfield" : "putfield") + (field.desc.matches("[ZBCS]") ? " narrow" : "");
        } else if (instruction instanceof TypeInsnNode creation
                && PRINTING.matcher(creation.desc).matches()) {
            return "print";
        }
        return nameOf(instruction.getOpcode());
    }

    private static String nameOf(int opcode) {
        String mnemonic = Printer.OPCODES[opcode].toLowerCase(Locale.ROOT);
        if (opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR) {
            return ("il".contains(mnemonic.substring(0, 1)) ? "i" : "f") + mnemonic.substring(1);
        } else if (mnemonic.matches("[ilfda](load|store)|.a(load|store)")) {
            return mnemonic.substring(1);
        } else if (mnemonic.startsWith("if")) {
            return "if";
        }
        return opcode == Opcodes.INVOKESTATIC ? "call" : mnemonic.replace("dcmp", "fcmp");
    }

    /** Whether a program can do without an operation, and still take much the same course. */
    static boolean isDispensable(String name) {
        return !STRUCTURE.matcher(name).matches();
    }
}
