package dev.unstack.translator.classfile;

import org.objectweb.asm.ClassReader;

/** A table of attributes (JVMS 4.7), searched in place. All offsets are into the class file. */
final class Attributes {
    /** The answer of a search that finds nothing. */
    static final int ABSENT = -1;

    private static final int HEADER_SIZE = 6;

    private final ClassReader reader;
    private final ConstantPool pool;
    private final int start;

    Attributes(ClassReader reader, ConstantPool pool, int start) {
        this.reader = reader;
        this.pool = pool;
        this.start = start;
    }

    /** Where the body of the first attribute of this name starts. */
    int find(String name) {
        return findAfter(name, start);
    }

    /** Where the body of the next attribute of this name starts, as some may repeat. */
    int findAfter(String name, int previous) {
        int offset = start + 2;
        for (int left = reader.readUnsignedShort(start); left > 0; left--) {
            if (offset > previous && pool.utf8At(offset).equals(name)) {
                return offset + HEADER_SIZE;
            }
            offset += HEADER_SIZE + reader.readInt(offset + 2);
        }
        return ABSENT;
    }

    /** The length of the attribute whose body starts here. */
    int length(int body) {
        return reader.readInt(body - 4);
    }

    /** The offset just past the table. */
    int end() {
        int offset = start + 2;
        for (int left = reader.readUnsignedShort(start); left > 0; left--) {
            offset += HEADER_SIZE + reader.readInt(offset + 2);
        }
        return offset;
    }
}
