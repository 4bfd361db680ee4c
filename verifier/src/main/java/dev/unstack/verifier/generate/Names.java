package dev.unstack.verifier.generate;

import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Remapper;

/**
 * The names of a program's classes in its class files. The generator itself uses the short names of {@link Types},
 * which are the only ones without a slash, and they are mapped as they are written.
 */
final class Names extends Remapper {
    private static final String MEMBER_OF_MAIN = GeneratedProgram.MAIN_CLASS + "$";
    private static final Map<Type, Type> SUPERCLASSES = Map.of(
            Types.LEAF,
            Types.DERIVED,
            Types.DERIVED,
            Types.BASE,
            Types.FAILURE,
            Type.getType(RuntimeException.class),
            Types.KIND,
            Type.getType(Enum.class),
            Types.PAIR,
            Type.getType(Record.class));

    private final String folder;
    private final boolean nests;

    Names(String packageName, boolean nests) {
        super(Opcodes.ASM9);
        this.folder = packageName.isEmpty() ? "" : packageName.replace('.', '/') + "/";
        this.nests = nests;
    }

    static Type superclassOf(Type type) {
        return SUPERCLASSES.getOrDefault(type, Types.OBJECT);
    }

    /** The same by written names. The JDK's classes meet no other type, so their hierarchy is not needed. */
    String writtenSuperclassOf(String written) {
        Type type = SUPERCLASSES.keySet().stream()
                .filter(each -> map(each.getInternalName()).equals(written))
                .findAny()
                .orElse(Types.OBJECT);
        return map(superclassOf(type).getInternalName());
    }

    @Override
    public String map(String name) {
        if (name.contains("/")) {
            return name;
        }
        return folder + (nests && !name.startsWith(GeneratedProgram.MAIN_CLASS) ? MEMBER_OF_MAIN : "") + name;
    }

    /** Whether a class is declared inside another. */
    boolean isNested(Type type) {
        return !type.equals(Types.MAIN) && (nests || type.equals(Types.SWITCH_MAP));
    }

    String sourceFileOf(Type type) {
        return (isNested(type) ? Types.MAIN : type).getInternalName() + ".java";
    }
}
