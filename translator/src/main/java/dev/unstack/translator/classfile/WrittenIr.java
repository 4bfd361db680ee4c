package dev.unstack.translator.classfile;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/**
 * The attribute in which a class that was assembled from IR keeps that IR, so that the register machine can run it as
 * it was written. It holds a text for each method, and ends the file with a checksum of all that comes before. A tool
 * that changes the class but copies the attribute thereby voids it, and the bytecode is lifted as usual.
 */
public final class WrittenIr {
    private static final String NAME = "dev.unstack.WrittenIr";

    private WrittenIr() {}

    /** {@return a class file with the attribute} There is a body for each method, empty if it has no code. */
    public static byte[] attach(byte[] classFile, List<String> bodies) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(writer, 0);
        ByteVector content = new ByteVector();
        for (String body : bodies) {
            byte[] text = body.getBytes(StandardCharsets.UTF_8);
            content.putInt(text.length).putByteArray(text, 0, text.length);
        }
        content.putInt(0);
        writer.visitAttribute(new Attribute(NAME) {
            @Override
            protected ByteVector write(ClassWriter owner, byte[] code, int codeLength, int maxStack, int maxLocals) {
                return content;
            }
        });
        byte[] bytes = writer.toByteArray();
        ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, checksum(bytes));
        return bytes;
    }

    /** The text of each method, or none if the class has no valid attribute. */
    static List<String> read(byte[] bytes, Attributes attributes) {
        int at = attributes.find(NAME);
        int end = bytes.length - Integer.BYTES;
        if (at == Attributes.ABSENT || ByteBuffer.wrap(bytes).getInt(end) != checksum(bytes)) {
            return List.of();
        }
        List<String> bodies = new ArrayList<>();
        while (at < end) {
            int length = ByteBuffer.wrap(bytes).getInt(at);
            bodies.add(new String(bytes, at + Integer.BYTES, length, StandardCharsets.UTF_8));
            at += Integer.BYTES + length;
        }
        return List.copyOf(bodies);
    }

    private static int checksum(byte[] bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
