package dev.unstack.translator.ir;

import java.util.HexFormat;

/** Writes literals so that every bit can be read back. */
final class LiteralText {
    private LiteralText() {}

    static String of(Literal literal) {
        return switch (literal.type()) {
            case INT -> Integer.toString(literal.asInt());
            case LONG -> literal.asLong() + "L";
            case FLOAT -> ofFloat(literal.asFloat());
            case DOUBLE -> ofDouble(literal.asDouble());
            case REFERENCE, VOID -> literal.string() == null ? "null" : quote(literal.string());
        };
    }

    private static String ofFloat(float value) {
        int bits = Float.floatToRawIntBits(value);
        return bits == Float.floatToIntBits(value) ? value + "f" : "NaNf:" + Integer.toHexString(bits);
    }

    private static String ofDouble(double value) {
        long bits = Double.doubleToRawLongBits(value);
        return bits == Double.doubleToLongBits(value) ? Double.toString(value) : "NaN:" + Long.toHexString(bits);
    }

    /** Quotes in printable ASCII, which also keeps lone surrogates intact in a UTF-8 file. */
    static String quote(String string) {
        StringBuilder text = new StringBuilder("\"");
        for (int i = 0; i < string.length(); i++) {
            char character = string.charAt(i);
            switch (character) {
                case '"', '\\' -> text.append('\\').append(character);
                case '\n' -> text.append("\\n");
                case '\r' -> text.append("\\r");
                case '\t' -> text.append("\\t");
                default -> {
                    if (character >= ' ' && character <= '~') {
                        text.append(character);
                    } else {
                        text.append("\\u").append(HexFormat.of().toHexDigits(character));
                    }
                }
            }
        }
        return text.append('"').toString();
    }
}
