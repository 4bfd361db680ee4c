package dev.unstack.verifier.bytecode;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A method as bytecode, with the offsets that a diagnosis refers to. */
public final class MethodListing {
    private MethodListing() {}

    public static List<String> of(MethodInfo method) {
        List<String> lines = new ArrayList<>();
        lines.add(member(method.access() & Modifier.methodModifiers(), method.name() + method.descriptor()));
        Bytecode code = method.code();
        if (code == null) {
            return lines;
        }
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            lines.add("%8s: %s".formatted(offset, BytecodeText.instruction(method, offset)));
        }
        for (Bytecode.Handler handler : code.handlers()) {
            lines.add("    catch " + Objects.requireNonNullElse(handler.catchType(), "anything") + " from "
                    + handler.start() + " to " + handler.end() + " at " + handler.target());
        }
        return lines;
    }

    /** The line that declares a field or a method. */
    public static String member(int modifiers, String name) {
        return "  " + (Modifier.toString(modifiers) + " " + name).strip();
    }
}
