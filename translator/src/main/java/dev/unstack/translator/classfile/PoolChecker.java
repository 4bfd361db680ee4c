package dev.unstack.translator.classfile;

import static dev.unstack.translator.classfile.ConstantPool.*;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Checks that pool entries refer to each other correctly and hold legal names (JVMS 4.4). */
final class PoolChecker {
    private final ClassInput in;
    private final ClassReader reader;
    private final ConstantPool pool;
    private final NameRules names;
    private final int version;
    private int bootstrapMethodsNeeded;

    PoolChecker(ClassInput in, ClassReader reader, ConstantPool pool, NameRules names) {
        this.in = in;
        this.reader = reader;
        this.pool = pool;
        this.names = names;
        this.version = reader.readUnsignedShort(6);
    }

    void check() {
        for (int index = 1; index < pool.size(); index++) {
            checkReferences(pool.tag(index), reader.getItem(index));
        }
        for (int index = 1; index < pool.size(); index++) {
            checkNames(index, reader.getItem(index));
        }
    }

    /** One more than the highest bootstrap method that an entry names. */
    int bootstrapMethodsNeeded() {
        return bootstrapMethodsNeeded;
    }

    /** Reads the index of a string from the input, and gives the string. */
    String readUtf8() {
        return pool.utf8At(read(UTF8));
    }

    /** Reads the index of a class from the input, and gives its name. */
    String readClass() {
        return pool.classNameAt(read(CLASS));
    }

    /** Reads an index that is zero or names an entry with this tag. */
    int readOptional(int tag) {
        int offset = in.skip(2);
        if (reader.readUnsignedShort(offset) != 0) {
            requireTag(offset, tag);
        }
        return reader.readUnsignedShort(offset);
    }

    /** Reads an index that names an entry with this tag, and gives the offset at which it stood. */
    int read(int tag) {
        int offset = in.skip(2);
        requireTag(offset, tag);
        return offset;
    }

    void readLoadable() {
        in.require(pool.isLoadable(in.u2()), "Bootstrap argument has a bad constant type");
    }

    private void checkReferences(int tag, int offset) {
        switch (tag) {
            case CLASS, STRING, METHOD_TYPE -> requireTag(offset, UTF8);
            case FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF -> {
                requireTag(offset, CLASS);
                requireTag(offset + 2, NAME_AND_TYPE);
            }
            case NAME_AND_TYPE -> {
                requireTag(offset, UTF8);
                requireTag(offset + 2, UTF8);
            }
            case DYNAMIC, INVOKE_DYNAMIC -> {
                bootstrapMethodsNeeded = Math.max(bootstrapMethodsNeeded, reader.readUnsignedShort(offset) + 1);
                requireTag(offset + 2, NAME_AND_TYPE);
            }
            case METHOD_HANDLE -> requireTag(offset + 1, tagOfHandleTarget(offset));
            default -> {}
        }
    }

    private int tagOfHandleTarget(int offset) {
        return switch (reader.readByte(offset)) {
            case Opcodes.H_GETFIELD, Opcodes.H_GETSTATIC, Opcodes.H_PUTFIELD, Opcodes.H_PUTSTATIC -> FIELD_REF;
            case Opcodes.H_INVOKEVIRTUAL, Opcodes.H_NEWINVOKESPECIAL -> METHOD_REF;
            case Opcodes.H_INVOKEINTERFACE -> INTERFACE_METHOD_REF;
            case Opcodes.H_INVOKESTATIC, Opcodes.H_INVOKESPECIAL -> {
                boolean namesInterface = pool.tag(reader.readUnsignedShort(offset + 1)) == INTERFACE_METHOD_REF;
                yield namesInterface && version >= Opcodes.V1_8 ? INTERFACE_METHOD_REF : METHOD_REF;
            }
            default -> throw in.fault("Bad method handle kind");
        };
    }

    private void checkNames(int index, int offset) {
        switch (pool.tag(index)) {
            case CLASS -> names.checkClassName(pool.className(index));
            case METHOD_TYPE -> names.checkMethodDescriptor("", pool.utf8At(offset));
            case NAME_AND_TYPE -> checkNameAndType(pool.utf8At(offset), pool.utf8At(offset + 2));
            case FIELD_REF, DYNAMIC -> in.require(!namesMethod(index), "Field with the signature of a method");
            case INTERFACE_METHOD_REF, INVOKE_DYNAMIC -> in.require(namesMethod(index), "Illegal method signature");
            case METHOD_REF -> {
                in.require(namesMethod(index), "Illegal method signature");
                in.require(!pool.name(index).equals(MethodInfo.CLASS_INITIALISER), "Bad method name <clinit>");
            }
            case METHOD_HANDLE -> checkHandleName(reader.readByte(offset), reader.readUnsignedShort(offset + 1));
            default -> {}
        }
    }

    private boolean namesMethod(int index) {
        return pool.descriptor(index).startsWith("(");
    }

    private void checkNameAndType(String name, String descriptor) {
        if (descriptor.startsWith("(")) {
            names.checkMethod(name, descriptor);
        } else {
            names.checkField(name, descriptor);
        }
    }

    private void checkHandleName(int kind, int member) {
        if (kind >= Opcodes.H_INVOKEVIRTUAL && kind <= Opcodes.H_NEWINVOKESPECIAL) {
            boolean namesConstructor = pool.name(member).equals(MethodInfo.CONSTRUCTOR);
            in.require(namesConstructor == (kind == Opcodes.H_NEWINVOKESPECIAL), "Bad method name in a method handle");
        }
    }

    private void requireTag(int offset, int tag) {
        int index = reader.readUnsignedShort(offset);
        if (pool.tag(index) != tag) {
            throw in.fault("Invalid constant pool index " + index);
        }
    }
}
