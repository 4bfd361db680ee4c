package dev.unstack.verifier.measure.trace;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.ir.ValueType;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/** Writes the values in slots as text. It never calls a method that the program could have overridden. */
final class Values {
    private static final int MAX_STRING = 60;

    /** Where the JDK is traced, a string is seen before its constructor has set them. */
    private static final long STRING_BYTES = ByOffset.offsetOf(String.class, "value");

    /** Objects are numbered as they are first seen. The table goes by identity hash, so it keeps none of them alive. */
    private final IntIntHashMap numberByHash = new IntIntHashMap();

    Step.Slot slot(Frame frame, int slot, int shownAs, @Nullable String name, ValueType type) {
        return new Step.Slot(shownAs, name, type.keyword(), text(frame, slot, type));
    }

    String text(Frame frame, int slot, ValueType type) {
        long bits = frame.primitives[slot];
        return switch (type) {
            case INT -> Integer.toString((int) bits);
            case LONG -> Long.toString(bits);
            case FLOAT -> Float.toString(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Double.toString(Double.longBitsToDouble(bits));
            case REFERENCE -> text(frame.references[slot]);
            case VOID -> "";
        };
    }

    private String text(@Nullable Object value) {
        if (value == null) {
            return "null";
        } else if (value instanceof String string && ByOffset.getReference(string, STRING_BYTES) != null) {
            String shown = BytecodeText.constant(
                    new Constant.OfString(string.substring(0, Math.min(string.length(), MAX_STRING))));
            return string.length() > MAX_STRING ? shown + "..." : shown;
        } else if (value instanceof Class<?> type) {
            return nameOf(type) + ".class";
        }
        String name = nameOf(value.getClass());
        if (value.getClass().isArray()) {
            name = name.replaceFirst("\\[", "[" + java.lang.reflect.Array.getLength(value));
        } else if (value.getClass().getPackageName().equals("java.lang")
                && (value instanceof Number || value instanceof Boolean)) {
            return name + "(" + value + ")";
        }
        return name + "#" + numberByHash.getIfAbsentPut(System.identityHashCode(value), numberByHash.size() + 1);
    }

    /** Without its package, and without the address in the name of a lambda's class. */
    static String nameOf(Class<?> type) {
        String name = type.getTypeName();
        return name.substring(name.lastIndexOf('.') + 1).replaceFirst("(\\$\\d+)?/0x\\p{XDigit}+", "");
    }
}
