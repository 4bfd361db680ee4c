package dev.unstack.translator.classfile;

import static dev.unstack.translator.classfile.ConstantPool.*;

import dev.unstack.translator.classfile.MalformedClassException.Kind;
import org.objectweb.asm.Opcodes;

/** Checks what must hold before ASM may index a file: its version, and the shape of each pool entry. */
final class HeaderChecker {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int OLDEST_VERSION = 45;
    private static final int NEWEST_VERSION = Runtime.version().feature() + 44;
    private static final int PREVIEW = 0xFFFF;

    private final byte[] bytes;
    private final ClassInput in;
    private int version;

    HeaderChecker(byte[] bytes, ClassInput in) {
        this.bytes = bytes;
        this.in = in;
    }

    /** Leaves the input just past the constant pool. */
    void check() {
        int magic = in.s4();
        int minor = in.u2();
        version = in.u2();
        if (magic != MAGIC) {
            throw in.fault("Incompatible magic value " + Integer.toUnsignedString(magic));
        }
        checkVersion(minor);
        int size = in.u2();
        in.require(size > 0, "Illegal constant pool size 0");
        int index = 1;
        while (index < size) {
            index += skipEntry();
        }
        if (index > size) {
            throw in.fault("Invalid constant pool entry " + (size - 1));
        }
    }

    private void checkVersion(int minor) {
        // Whether preview features are enabled is for the JVM to say, when the class is defined.
        boolean isPreview = version == NEWEST_VERSION && minor == PREVIEW;
        if (isPreview
                || (version >= OLDEST_VERSION && version <= NEWEST_VERSION && (minor == 0 || version < Opcodes.V12))) {
            return;
        }
        String number = "(class file version " + version + "." + minor + ")";
        String subject = in.className() + " " + number;
        String message;
        if (version < OLDEST_VERSION) {
            message = subject + " was compiled with an invalid major version";
        } else if (version > NEWEST_VERSION) {
            message = in.className() + " has been compiled by a more recent version of the Java Runtime " + number
                    + ", this version of the Java Runtime only recognizes class file versions up to "
                    + NEWEST_VERSION + ".0";
        } else if (minor == PREVIEW) {
            message = subject + " was compiled with preview features that are unsupported. This version of the Java"
                    + " Runtime only recognizes preview features for class file version " + NEWEST_VERSION + "."
                    + PREVIEW;
        } else {
            message = subject + " was compiled with an invalid non-zero minor version";
        }
        throw new MalformedClassException(Kind.VERSION, message);
    }

    /** Gives the number of indices that the entry takes. */
    private int skipEntry() {
        int tag = in.u1();
        if (tag >= METHOD_HANDLE && tag <= INVOKE_DYNAMIC && version < (tag == DYNAMIC ? Opcodes.V11 : Opcodes.V1_7)) {
            throw in.fault("Class file version does not support constant tag " + tag);
        }
        switch (tag) {
            case UTF8 -> skipUtf8();
            case CLASS, STRING, METHOD_TYPE -> in.skip(2);
            case METHOD_HANDLE -> in.skip(3);
            case INTEGER, FLOAT, FIELD_REF, METHOD_REF, INTERFACE_METHOD_REF -> in.skip(4);
            case NAME_AND_TYPE, DYNAMIC, INVOKE_DYNAMIC -> in.skip(4);
            case LONG, DOUBLE -> in.skip(8);
            default -> throw in.fault("Unknown constant tag " + tag);
        }
        return tag == LONG || tag == DOUBLE ? 2 : 1;
    }

    private void skipUtf8() {
        int offset = in.skip(in.u2());
        int end = in.position();
        while (offset < end) {
            offset += bytes[offset] > 0 ? 1 : multibyteLength(offset, end);
        }
    }

    /** Modified UTF-8 (JVMS 4.4.7) has two and three byte forms. Old compilers wrote longer forms than needed. */
    private int multibyteLength(int offset, int end) {
        int first = bytes[offset] & 0xFF;
        int length = (first & 0xE0) == 0xC0 ? 2 : 3;
        boolean legal = (length == 2 || (first & 0xF0) == 0xE0) && offset + length <= end;
        int value = first & (length == 2 ? 0x1F : 0x0F);
        for (int i = 1; legal && i < length; i++) {
            legal = (bytes[offset + i] & 0xC0) == 0x80;
            value = (value << 6) | (bytes[offset + i] & 0x3F);
        }
        boolean shortest = length == 2 ? value == 0 || value >= 0x80 : value >= 0x800;
        in.require(legal && (shortest || version <= Opcodes.V1_3), "Illegal UTF8 string in constant pool");
        return length;
    }
}
