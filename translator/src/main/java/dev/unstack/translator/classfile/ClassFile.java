package dev.unstack.translator.classfile;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** A class file (JVMS 4.1): immutable, safe across threads, and compared by identity. */
public final class ClassFile {
    private final byte[] bytes;
    private final ClassReader reader;
    private final ConstantPool pool;
    private final String name;
    private final @Nullable String superName;
    private final List<String> interfaces;
    private final MemberTable<FieldInfo> fields;
    private final MemberTable<MethodInfo> methods;
    private final Attributes attributes;

    // Filled without a lock: the list is immutable, so a race only reads it twice.
    private @Nullable List<String> writtenIr;

    private ClassFile(byte[] bytes, ClassReader reader, ConstantPool pool) {
        this.bytes = bytes;
        this.reader = reader;
        this.pool = pool;
        int offset = reader.header;
        name = pool.classNameAt(offset + 2);
        superName = reader.readUnsignedShort(offset + 4) == 0 ? null : pool.classNameAt(offset + 4);
        interfaces = classNames(offset + 6);
        offset += 8 + 2 * interfaces.size();

        FieldInfo[] declaredFields = new FieldInfo[reader.readUnsignedShort(offset)];
        offset += 2;
        for (int i = 0; i < declaredFields.length; i++) {
            declaredFields[i] = new FieldInfo(this, i, offset);
            offset = declaredFields[i].attributes().end();
        }
        fields = new MemberTable<>(declaredFields);

        MethodInfo[] declaredMethods = new MethodInfo[reader.readUnsignedShort(offset)];
        offset += 2;
        for (int i = 0; i < declaredMethods.length; i++) {
            declaredMethods[i] = new MethodInfo(this, i, offset);
            offset = declaredMethods[i].attributes().end();
        }
        methods = new MemberTable<>(declaredMethods);

        attributes = new Attributes(reader, pool, offset);
        int bootstrapMethods = attribute("BootstrapMethods", Opcodes.V1_7);
        if (bootstrapMethods != Attributes.ABSENT) {
            pool.readBootstrapMethods(bootstrapMethods);
        }
    }

    /**
     * Reads a class file and checks its format. The array is kept, and must not change afterwards.
     *
     * @throws MalformedClassException if the running JDK would refuse the bytes
     */
    public static ClassFile parse(byte[] bytes) {
        return parse(bytes, null);
    }

    /** As {@link #parse(byte[])}; messages use the name under which the class was asked for. */
    public static ClassFile parse(byte[] bytes, @Nullable String expectedName) {
        var in = new ClassInput(bytes, expectedName);
        new HeaderChecker(bytes, in).check();
        ClassReader reader = index(bytes, in);
        var pool = new ConstantPool(reader);
        new FormatChecker(in, reader, pool).check();
        return new ClassFile(bytes, reader, pool);
    }

    /** To find the bootstrap methods, ASM walks through parts of the file that are not yet checked. */
    private static ClassReader index(byte[] bytes, ClassInput in) {
        try {
            return new ClassReader(bytes);
        } catch (IndexOutOfBoundsException e) {
            throw MalformedClassException.truncated();
        } catch (IllegalArgumentException e) {
            throw in.fault(Objects.requireNonNullElse(e.getMessage(), "Missing BootstrapMethods attribute"));
        }
    }

    /** Reads a class of the JDK itself, which needs no checks. */
    static ClassFile parseTrusted(byte[] bytes) {
        var reader = new ClassReader(bytes);
        return new ClassFile(bytes, reader, new ConstantPool(reader));
    }

    /** {@return the internal name, such as {@code java/lang/String}} */
    public String name() {
        return name;
    }

    /** The direct superclass; null only for {@code java/lang/Object}. */
    public @Nullable String superName() {
        return superName;
    }

    /** {@return the internal names of the direct superinterfaces} */
    public List<String> interfaces() {
        return interfaces;
    }

    /** {@return the access flags (JVMS 4.1)} */
    public int access() {
        return reader.getAccess();
    }

    /** {@return whether this class is an interface} */
    public boolean isInterface() {
        return (access() & Opcodes.ACC_INTERFACE) != 0;
    }

    /** {@return whether this class is abstract} */
    public boolean isAbstract() {
        return (access() & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_INTERFACE)) != 0;
    }

    /** {@return whether this class is final} */
    public boolean isFinal() {
        return (access() & Opcodes.ACC_FINAL) != 0;
    }

    /** {@return whether this class is public} */
    public boolean isPublic() {
        return (access() & Opcodes.ACC_PUBLIC) != 0;
    }

    /** {@return the major version of the format: 61 for Java 17} */
    public int majorVersion() {
        return reader.readUnsignedShort(6);
    }

    /** {@return the name of the source file, or null if it is not recorded} */
    public @Nullable String sourceFile() {
        int attribute = attributes.find("SourceFile");
        return attribute == Attributes.ABSENT ? null : pool.utf8At(attribute);
    }

    /** The class that this one claims as its nest host, or null if it claims none. */
    public @Nullable String nestHost() {
        int attribute = attribute("NestHost", Opcodes.V11);
        return attribute == Attributes.ABSENT ? null : pool.classNameAt(attribute);
    }

    /** {@return the internal names of the classes that this one admits to its nest} */
    public List<String> nestMembers() {
        int attribute = attribute("NestMembers", Opcodes.V11);
        return attribute == Attributes.ABSENT ? List.of() : classNames(attribute);
    }

    /** The classes that may extend or implement this one, or null if it is not sealed. */
    public @Nullable List<String> permittedSubclasses() {
        int attribute = attribute("PermittedSubclasses", Opcodes.V17);
        return attribute == Attributes.ABSENT ? null : classNames(attribute);
    }

    /** {@return the declared fields, in the order of the file} */
    public List<FieldInfo> fields() {
        return fields.all();
    }

    /** {@return the declared methods, in the order of the file} */
    public List<MethodInfo> methods() {
        return methods.all();
    }

    /** A field that this class itself declares. */
    public @Nullable FieldInfo field(String name, String descriptor) {
        return fields.find(name, descriptor);
    }

    /** A method that this class itself declares. */
    public @Nullable MethodInfo method(String name, String descriptor) {
        return methods.find(name, descriptor);
    }

    /** {@return the constant pool} */
    public ConstantPool pool() {
        return pool;
    }

    /** The file itself, not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    /** The internal name of the package of a class; empty for the unnamed package. */
    public static String packageOf(String className) {
        return className.substring(0, Math.max(0, className.lastIndexOf('/')));
    }

    @Override
    public String toString() {
        return name;
    }

    List<String> writtenIr() {
        List<String> known = writtenIr;
        if (known == null) {
            known = WrittenIr.read(bytes, attributes);
            writtenIr = known;
        }
        return known;
    }

    ClassReader reader() {
        return reader;
    }

    /** An attribute has no meaning in a file older than the version that introduced it. */
    private int attribute(String attributeName, int sinceVersion) {
        return majorVersion() >= sinceVersion ? attributes.find(attributeName) : Attributes.ABSENT;
    }

    private List<String> classNames(int table) {
        String[] names = new String[reader.readUnsignedShort(table)];
        for (int i = 0; i < names.length; i++) {
            names[i] = pool.classNameAt(table + 2 + 2 * i);
        }
        return List.of(names);
    }
}
