package dev.unstack.translator.classfile;

import java.util.Arrays;
import org.objectweb.asm.ClassReader;

/** The LineNumberTable attributes of one method (JVMS 4.7.12), sorted for look-up. */
final class LineTable {
    private static final String ATTRIBUTE = "LineNumberTable";

    /** Each entry packs the start offset, the position in the file and the line, in that order. */
    private final long[] entries;

    LineTable(ClassReader reader, Attributes attributes) {
        long[] all = {};
        int table = attributes.find(ATTRIBUTE);
        for (; table != Attributes.ABSENT; table = attributes.findAfter(ATTRIBUTE, table)) {
            int position = all.length;
            all = Arrays.copyOf(all, position + reader.readUnsignedShort(table));
            for (int entry = table + 2; position < all.length; position++, entry += 4) {
                long start = reader.readUnsignedShort(entry);
                all[position] = (start << 47) | ((long) position << 16) | reader.readUnsignedShort(entry + 2);
            }
        }
        Arrays.sort(all);
        entries = all;
    }

    /** As in HotSpot: the first entry that starts here, or else the last that starts nearest before. */
    int lineAt(int offset) {
        int found = Arrays.binarySearch(entries, (long) offset << 47);
        int index = found >= 0 ? found : -found - 1;
        if (index == entries.length || entries[index] >>> 47 != offset) {
            index--;
        }
        return index < 0 ? -1 : (int) (entries[index] & 0xFFFF);
    }
}
