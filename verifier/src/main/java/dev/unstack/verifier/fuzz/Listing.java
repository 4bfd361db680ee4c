package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.bytecode.ClassFiles;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A whole program as bytecode, with the offsets that a diagnosis refers to. */
public final class Listing {
    private Listing() {}

    public static List<String> of(ClassFiles classes) {
        List<String> lines = new ArrayList<>();
        for (String name : classes.names()) {
            ClassFile file = ClassFile.parse(classes.get(name));
            lines.add((file.isInterface() ? "interface " : "class ") + name + " extends " + file.superName()
                    + (file.interfaces().isEmpty() ? "" : " implements " + String.join(", ", file.interfaces())));
            for (FieldInfo field : file.fields()) {
                lines.add(member(field.access() & Modifier.fieldModifiers(), field.name() + " " + field.descriptor()));
            }
            file.methods().forEach(method -> addMethod(method, lines));
            lines.add("");
        }
        return lines;
    }

    private static String member(int modifiers, String name) {
        return "  " + (Modifier.toString(modifiers) + " " + name).strip();
    }

    private static void addMethod(MethodInfo method, List<String> lines) {
        lines.add(member(method.access() & Modifier.methodModifiers(), method.name() + method.descriptor()));
        Bytecode code = method.code();
        if (code == null) {
            return;
        }
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            lines.add("%8s: %s".formatted(offset, BytecodeText.instruction(method, offset)));
        }
        for (Bytecode.Handler handler : code.handlers()) {
            lines.add("    catch " + Objects.requireNonNullElse(handler.catchType(), "anything") + " from "
                    + handler.start() + " to " + handler.end() + " at " + handler.target());
        }
    }
}
