package dev.unstack.translator.classfile;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Format checking (JVMS 4.8) of all that follows the header, in one pass. After it, the rest of this package reads
 * the file without checks. Where the specification leaves room, the choice is HotSpot's.
 */
final class FormatChecker {
    private static final String OBJECT = "java/lang/Object";
    private static final int MAX_PARAMETER_SLOTS = 255;

    private final ClassInput in;
    private final ConstantPool pool;
    private final int version;
    private final NameRules names;
    private final PoolChecker entries;
    private final AttributeChecker attributes;
    private boolean isInterface;

    /** The input stands just past the constant pool. */
    FormatChecker(ClassInput in, ClassReader reader, ConstantPool pool) {
        this.in = in;
        this.pool = pool;
        this.version = reader.readUnsignedShort(6);
        this.names = new NameRules(in, version);
        this.entries = new PoolChecker(in, reader, pool, names);
        this.attributes = new AttributeChecker(in, entries, names, version);
    }

    void check() {
        entries.check();
        int flags = in.u2();
        isInterface = (flags & Opcodes.ACC_INTERFACE) != 0;
        in.nameClass(entries.readClass());
        in.require(!in.className().startsWith("["), "Bad class name");
        if (!FlagRules.isLegalForClass(flags, version)) {
            throw illegalFlags("Illegal class modifiers in class " + in.className(), flags);
        }
        checkSupertypes();
        Set<String> members = new HashSet<>();
        for (int left = in.u2(); left > 0; left--) {
            checkField(members);
        }
        for (int left = in.u2(); left > 0; left--) {
            checkMethod(members);
        }
        attributes.checkClass((flags & Opcodes.ACC_FINAL) != 0);
        if (!in.atEnd()) {
            throw MalformedClassException.format("Extra bytes at the end of class file " + in.className());
        }
    }

    private void checkSupertypes() {
        int superIndex = entries.readOptional(ConstantPool.CLASS);
        in.require(superIndex != 0 || in.className().equals(OBJECT), "Invalid superclass index 0");
        String superName = superIndex == 0 ? OBJECT : pool.className(superIndex);
        in.require(!superName.startsWith("["), "Bad superclass name");
        in.require(!isInterface || superName.equals(OBJECT), "Interfaces must have java.lang.Object as superclass");
        Set<String> interfaces = new HashSet<>();
        for (int left = in.u2(); left > 0; left--) {
            String name = entries.readClass();
            in.require(!name.startsWith("["), "Bad interface name");
            if (!interfaces.add(name)) {
                throw in.fault("Duplicate interface name \"" + name + "\"");
            }
        }
    }

    private void checkField(Set<String> members) {
        int flags = in.u2();
        if (!FlagRules.isLegalForField(flags, isInterface, version)) {
            throw illegalFlags("Illegal field modifiers in class " + in.className(), flags);
        }
        String name = entries.readUtf8();
        String descriptor = entries.readUtf8();
        names.checkField(name, descriptor);
        requireUnique(members, "field", name, descriptor);
        attributes.checkField((flags & Opcodes.ACC_STATIC) != 0, descriptor);
    }

    private void checkMethod(Set<String> members) {
        int flags = in.u2();
        String name = entries.readUtf8();
        String descriptor = entries.readUtf8();
        int slots = names.checkMethod(name, descriptor);
        if (name.equals(MethodInfo.CLASS_INITIALISER)) {
            in.require(version < Opcodes.V1_7 || (flags & Opcodes.ACC_STATIC) != 0, "Method <clinit> is not static");
            flags = Opcodes.ACC_STATIC;
        } else {
            checkMethodFlags(name, flags);
        }
        slots += (flags & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
        in.require(slots <= MAX_PARAMETER_SLOTS, "Too many arguments in method signature");
        requireUnique(members, "method", name, descriptor);
        attributes.checkMethod((flags & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0, slots);
    }

    private void checkMethodFlags(String name, int flags) {
        boolean isConstructor = name.equals(MethodInfo.CONSTRUCTOR);
        boolean legal = isInterface
                ? FlagRules.isLegalForInterfaceMethod(flags, version)
                : FlagRules.isLegalForClassMethod(flags, isConstructor, version);
        if (!legal) {
            throw illegalFlags("Method " + name + " in class " + in.className() + " has illegal modifiers", flags);
        }
        in.require(!(isInterface && isConstructor), "Interface cannot have a method named <init>");
    }

    private void requireUnique(Set<String> members, String kind, String name, String descriptor) {
        if (!members.add(name + "." + descriptor)) {
            throw in.fault("Duplicate " + kind + " name \"" + name + "\" with signature \"" + descriptor + "\"");
        }
    }

    private static MalformedClassException illegalFlags(String problem, int flags) {
        return MalformedClassException.format(
                problem + ": 0x" + Integer.toHexString(flags).toUpperCase(Locale.ROOT));
    }
}
