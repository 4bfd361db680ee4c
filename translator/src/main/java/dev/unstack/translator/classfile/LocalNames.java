package dev.unstack.translator.classfile;

import dev.unstack.translator.classfile.Bytecode.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The LocalVariableTable attributes of one method (JVMS 4.7.13). */
final class LocalNames {
    private static final String ATTRIBUTE = "LocalVariableTable";

    private final List<Variable> variables = new ArrayList<>();

    LocalNames(ClassReader reader, ConstantPool pool, Attributes attributes) {
        int table = attributes.find(ATTRIBUTE);
        for (; table != Attributes.ABSENT; table = attributes.findAfter(ATTRIBUTE, table)) {
            for (int i = 0; i < reader.readUnsignedShort(table); i++) {
                int entry = table + 2 + 10 * i;
                int start = reader.readUnsignedShort(entry);
                int end = start + reader.readUnsignedShort(entry + 2);
                int slot = reader.readUnsignedShort(entry + 8);
                variables.add(new Variable(slot, start, end, pool.utf8At(entry + 4)));
            }
        }
    }

    List<Variable> variables() {
        return List.copyOf(variables);
    }

    /** The first variable in this slot whose range holds the offset. */
    @Nullable
    String find(int slot, int offset) {
        for (Variable variable : variables) {
            if (variable.slot() == slot && variable.start() <= offset && offset < variable.end()) {
                return variable.name();
            }
        }
        return null;
    }
}
