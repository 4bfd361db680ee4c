package dev.unstack.verifier.compare.diagnose;

import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Shows a value in a way that is the same on every engine, and runs no guest code. */
final class ValueText {
    private static final int LONGEST_TEXT = 200;

    private ValueText() {}

    /** Narrows as a field or a result of the type would. All NaNs look alike, as their bits are the host's choice. */
    static String ofPrimitive(Type type, long bits) {
        return switch (type.getSort()) {
            case Type.BOOLEAN -> String.valueOf((bits & 1) != 0);
            case Type.BYTE -> String.valueOf((byte) bits);
            case Type.CHAR -> String.valueOf((int) (char) bits);
            case Type.SHORT -> String.valueOf((short) bits);
            case Type.INT -> String.valueOf((int) bits);
            case Type.FLOAT -> Float.intBitsToFloat((int) bits) + "f";
            case Type.DOUBLE -> String.valueOf(Double.longBitsToDouble(bits));
            default -> bits + "L";
        };
    }

    static String ofReference(@Nullable Object value) {
        if (value == null) {
            return "null";
        } else if (value instanceof String text) {
            return text.length() <= LONGEST_TEXT
                    ? '"' + text + '"'
                    : '"' + text.substring(0, LONGEST_TEXT) + "...\" (hash " + text.hashCode() + ")";
        } else if (value instanceof Class<?> type) {
            return nameOf(type) + ".class";
        }
        Class<?> type = value.getClass();
        if (type.isArray()) {
            return nameOf(type.getComponentType()) + "[" + Array.getLength(value) + "]";
        }
        boolean isBox = value instanceof Number || value instanceof Boolean || value instanceof Character;
        return isBox && type.getPackageName().equals("java.lang")
                ? type.getSimpleName() + " " + value
                : "a " + nameOf(type);
    }

    /** The names of generated classes hold serial numbers and addresses. */
    private static String nameOf(Class<?> type) {
        return type.isHidden() || Proxy.isProxyClass(type) ? "generated class" : type.getTypeName();
    }
}
