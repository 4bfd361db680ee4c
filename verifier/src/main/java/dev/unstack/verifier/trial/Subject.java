package dev.unstack.verifier.trial;

import dev.unstack.translator.classfile.ClassSource;
import java.io.InputStream;
import java.util.function.Supplier;

/**
 * A program, with all that is needed to run it again and again.
 *
 * @param input opens its standard input afresh
 * @param stackSize the bytes that {@code -Xss} asks for, or 0 for the default
 */
public record Subject(
        ClassSource classes, Entry entry, Supplier<InputStream> input, boolean assertions, long stackSize) {

    public static Subject of(ClassSource classes, Entry entry) {
        return new Subject(classes, entry, InputStream::nullInputStream, false, 0);
    }

    public Subject withClasses(ClassSource others) {
        return new Subject(others, entry, input, assertions, stackSize);
    }
}
