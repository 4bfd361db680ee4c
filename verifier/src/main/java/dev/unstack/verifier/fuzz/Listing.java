package dev.unstack.verifier.fuzz;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodListing;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** A whole program as bytecode. */
public final class Listing {
    private Listing() {}

    public static List<String> of(ClassFiles classes) {
        List<String> lines = new ArrayList<>();
        for (String name : classes.names()) {
            try {
                addClass(ClassFile.parse(classes.get(name)), lines);
            } catch (BadInputException malformed) {
                lines.add("class " + name + " is malformed: " + malformed.getMessage());
            }
            lines.add("");
        }
        return lines;
    }

    private static void addClass(ClassFile file, List<String> lines) {
        lines.add((file.isInterface() ? "interface " : "class ") + file.name() + " extends " + file.superName()
                + (file.interfaces().isEmpty() ? "" : " implements " + String.join(", ", file.interfaces())));
        for (FieldInfo field : file.fields()) {
            lines.add(MethodListing.member(
                    field.access() & Modifier.fieldModifiers(), field.name() + " " + field.descriptor()));
        }
        file.methods().forEach(method -> lines.addAll(MethodListing.of(method)));
    }
}
