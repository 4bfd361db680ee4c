package dev.unstack.translator.classfile;

import org.jspecify.annotations.Nullable;

/** A cursor over bytes that nothing has checked yet. Its faults are worded as HotSpot's are. */
final class ClassInput {
    private final byte[] bytes;
    private int position;
    private String className;

    ClassInput(byte[] bytes, @Nullable String expectedName) {
        this.bytes = bytes;
        this.className = expectedName == null ? "<Unknown>" : expectedName;
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position == bytes.length;
    }

    /** Steps over bytes, and gives the offset of the first. A negative count is a huge unsigned one. */
    int skip(int count) {
        if (count < 0 || count > bytes.length - position) {
            throw MalformedClassException.truncated();
        }
        position += count;
        return position - count;
    }

    int u1() {
        return bytes[skip(1)] & 0xFF;
    }

    int u2() {
        skip(2);
        return lastU2();
    }

    /** The two bytes that were read last. */
    int lastU2() {
        return ((bytes[position - 2] & 0xFF) << 8) | (bytes[position - 1] & 0xFF);
    }

    int s4() {
        return (u2() << 16) | u2();
    }

    String className() {
        return className;
    }

    void nameClass(String name) {
        className = name;
    }

    void require(boolean holds, String problem) {
        if (!holds) {
            throw fault(problem);
        }
    }

    MalformedClassException fault(String problem) {
        return MalformedClassException.format(problem + " in class file " + className);
    }
}
