package dev.unstack.translator.classfile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * The constant pool of one class (JVMS 4.4). Entries are decoded on first use; safe across threads.
 *
 * <p>The accessors trust that the entry has the right tag, which verification establishes.
 */
public final class ConstantPool {
    /** The tag of a {@code CONSTANT_Utf8} entry. */
    public static final int UTF8 = 1;
    /** The tag of a {@code CONSTANT_Integer} entry. */
    public static final int INTEGER = 3;
    /** The tag of a {@code CONSTANT_Float} entry. */
    public static final int FLOAT = 4;
    /** The tag of a {@code CONSTANT_Long} entry. */
    public static final int LONG = 5;
    /** The tag of a {@code CONSTANT_Double} entry. */
    public static final int DOUBLE = 6;
    /** The tag of a {@code CONSTANT_Class} entry. */
    public static final int CLASS = 7;
    /** The tag of a {@code CONSTANT_String} entry. */
    public static final int STRING = 8;
    /** The tag of a {@code CONSTANT_Fieldref} entry. */
    public static final int FIELD_REF = 9;
    /** The tag of a {@code CONSTANT_Methodref} entry. */
    public static final int METHOD_REF = 10;
    /** The tag of a {@code CONSTANT_InterfaceMethodref} entry. */
    public static final int INTERFACE_METHOD_REF = 11;
    /** The tag of a {@code CONSTANT_NameAndType} entry. */
    public static final int NAME_AND_TYPE = 12;
    /** The tag of a {@code CONSTANT_MethodHandle} entry. */
    public static final int METHOD_HANDLE = 15;
    /** The tag of a {@code CONSTANT_MethodType} entry. */
    public static final int METHOD_TYPE = 16;
    /** The tag of a {@code CONSTANT_Dynamic} entry. */
    public static final int DYNAMIC = 17;
    /** The tag of a {@code CONSTANT_InvokeDynamic} entry. */
    public static final int INVOKE_DYNAMIC = 18;

    /** How deeply dynamic constants may be arguments of each other. A cycle also ends here. */
    private static final int MAX_DYNAMIC_DEPTH = 256;

    private final ClassReader reader;
    private final char[] buffer;

    // Filled without a lock: the values are immutable, so a race only decodes an entry twice.
    private final @Nullable String[] strings;
    private final @Nullable Object[] decoded;

    private int[] bootstrapOffsets = {};

    ConstantPool(ClassReader reader) {
        this.reader = reader;
        this.buffer = new char[reader.getMaxStringLength()];
        this.strings = new String[reader.getItemCount()];
        this.decoded = new Object[reader.getItemCount()];
    }

    /** One more than the highest index. */
    public int size() {
        return decoded.length;
    }

    /** The tag of an entry, or 0 where the index names none. */
    public int tag(int index) {
        int offset = index > 0 && index < size() ? reader.getItem(index) : 0;
        return offset == 0 ? 0 : reader.readByte(offset - 1);
    }

    /** The internal name of a class, or the descriptor of an array class. */
    public String className(int index) {
        return utf8At(reader.getItem(index));
    }

    /** {@return the field that an entry names} */
    public FieldRef fieldRef(int index) {
        if (decoded[index] instanceof FieldRef known) {
            return known;
        }
        var ref = new FieldRef(classNameAt(reader.getItem(index)), name(index), descriptor(index));
        decoded[index] = ref;
        return ref;
    }

    /** {@return the method, of a class or of an interface, that an entry names} */
    public MethodRef methodRef(int index) {
        if (decoded[index] instanceof MethodRef known) {
            return known;
        }
        String owner = classNameAt(reader.getItem(index));
        var ref = new MethodRef(owner, name(index), descriptor(index), tag(index) == INTERFACE_METHOD_REF);
        decoded[index] = ref;
        return ref;
    }

    /** An {@code invokedynamic} call site, or the recipe of a dynamic constant. */
    public DynamicRef dynamicRef(int index) {
        return dynamicRef(index, 0);
    }

    private DynamicRef dynamicRef(int index, int depth) {
        if (decoded[index] instanceof DynamicRef known) {
            return known;
        }
        if (depth > MAX_DYNAMIC_DEPTH) {
            throw MalformedClassException.format("Dynamic constants in class file " + classNameAt(reader.header + 2)
                    + " are circular, or nested deeper than the limit of " + MAX_DYNAMIC_DEPTH);
        }
        int bootstrap = bootstrapOffsets[u2(reader.getItem(index))];
        List<Constant> arguments = new ArrayList<>();
        for (int i = 0; i < u2(bootstrap + 2); i++) {
            int argument = u2(bootstrap + 4 + 2 * i);
            arguments.add(
                    tag(argument) == DYNAMIC
                            ? new Constant.Dynamic(dynamicRef(argument, depth + 1), argument)
                            : constant(argument));
        }
        var ref = new DynamicRef(name(index), descriptor(index), handle(u2(bootstrap)), arguments);
        decoded[index] = ref;
        return ref;
    }

    /** A loadable constant. */
    public Constant constant(int index) {
        int offset = reader.getItem(index);
        return switch (tag(index)) {
            case INTEGER -> new Constant.OfInt(reader.readInt(offset));
            case FLOAT -> new Constant.OfFloat(Float.intBitsToFloat(reader.readInt(offset)));
            case LONG -> new Constant.OfLong(reader.readLong(offset));
            case DOUBLE -> new Constant.OfDouble(Double.longBitsToDouble(reader.readLong(offset)));
            case STRING -> new Constant.OfString(utf8At(offset));
            case CLASS -> new Constant.OfClass(utf8At(offset));
            case METHOD_TYPE -> new Constant.OfMethodType(utf8At(offset));
            case METHOD_HANDLE -> handle(index);
            case DYNAMIC -> new Constant.Dynamic(dynamicRef(index), index);
            default -> throw new IllegalArgumentException("entry " + index + " is not loadable");
        };
    }

    /** Whether {@code ldc} or a bootstrap argument may name this entry. */
    public boolean isLoadable(int index) {
        int tag = tag(index);
        return (tag >= INTEGER && tag <= STRING) || (tag >= METHOD_HANDLE && tag <= DYNAMIC);
    }

    /** The field descriptor of a loadable constant. A dynamic constant's arguments are left unread. */
    public String typeOfConstant(int index) {
        return tag(index) == DYNAMIC ? descriptor(index) : constant(index).type();
    }

    private Constant.Handle handle(int index) {
        int offset = reader.getItem(index);
        int member = u2(offset + 1);
        return new Constant.Handle(
                reader.readByte(offset),
                classNameAt(reader.getItem(member)),
                name(member),
                descriptor(member),
                tag(member) == INTERFACE_METHOD_REF);
    }

    /** The name in a field, method or dynamic entry. */
    public String name(int index) {
        return utf8At(nameAndType(index));
    }

    /** The descriptor in a field, method or dynamic entry. */
    public String descriptor(int index) {
        return utf8At(nameAndType(index) + 2);
    }

    private int nameAndType(int index) {
        return reader.getItem(u2(reader.getItem(index) + 2));
    }

    /** The string whose index stands at this offset of the file. */
    String utf8At(int offset) {
        int index = u2(offset);
        String value = strings[index];
        if (value == null) {
            synchronized (buffer) {
                value = reader.readUTF8(offset, buffer);
            }
            strings[index] = value;
        }
        return value;
    }

    /** The name of the class whose index stands at this offset of the file. */
    String classNameAt(int offset) {
        return className(u2(offset));
    }

    /** Notes where each entry of the BootstrapMethods attribute starts. */
    void readBootstrapMethods(int attribute) {
        int[] offsets = new int[u2(attribute)];
        int offset = attribute + 2;
        for (int i = 0; i < offsets.length; i++) {
            offsets[i] = offset;
            offset += 4 + 2 * u2(offset + 2);
        }
        bootstrapOffsets = offsets;
    }

    private int u2(int offset) {
        return reader.readUnsignedShort(offset);
    }
}
