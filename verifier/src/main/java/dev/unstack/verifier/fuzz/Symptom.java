package dev.unstack.verifier.fuzz;

import com.google.gson.annotations.SerializedName;
import dev.unstack.verifier.run.Ending;
import dev.unstack.verifier.run.Outcome;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a program goes wrong, in words that are the same for any program that goes wrong in that way.
 *
 * @param text the rest of a sentence that starts with what is at fault
 */
public record Symptom(Kind kind, String text) {
    private static final Pattern REFUSAL =
            Pattern.compile("java\\.lang\\.(VerifyError|ClassFormatError|UnsupportedClassVersionError)(: .*)?");
    private static final Pattern EXCEPTION = Pattern.compile("java\\.[\\w.]*\\.(\\w+(?:Exception|Error))");

    /** What has become of the program. */
    public enum Kind {
        /** It does something else. */
        @SerializedName("changed")
        CHANGED,
        /** It no longer verifies. */
        @SerializedName("invalid")
        INVALID,
        /** The pass or tool fails on it. */
        @SerializedName("crash")
        CRASH;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Takes two outcomes that do not agree. */
    public static Symptom of(Outcome expected, Outcome actual) {
        if (actual.ending() == Ending.FAILED) {
            return new Symptom(actual.isInvalidIr() ? Kind.INVALID : Kind.CRASH, actual.summary());
        } else if (actual.isAtLimit()) {
            return new Symptom(Kind.CHANGED, "makes a program endless");
        }
        String wanted = textOf(expected);
        String got = textOf(actual);
        Matcher refusal = REFUSAL.matcher(got);
        if (refusal.find() && !wanted.contains(refusal.group(1))) {
            // Names, descriptors and numbers belong to the program.
            String message = Objects.requireNonNullElse(refusal.group(2), "").replaceAll(" \\S*[/(\\d\"]\\S*", "");
            return new Symptom(Kind.INVALID, "makes code that the JVM refuses with " + refusal.group(1) + message);
        }
        int line = wanted.lastIndexOf('\n', Arrays.mismatch(wanted.toCharArray(), got.toCharArray()) - 1) + 1;
        String lost = exceptionIn(wanted, line);
        String gained = exceptionIn(got, line);
        if (lost.equals(gained)) {
            return new Symptom(Kind.CHANGED, "changes a result");
        }
        return new Symptom(
                Kind.CHANGED,
                lost.isEmpty()
                        ? "brings in " + gained
                        : gained.isEmpty() ? "loses " + lost : "turns " + lost + " into " + gained);
    }

    private static String textOf(Outcome outcome) {
        String thrown = outcome.ending() == Ending.THREW ? outcome.detail() + ": " : "";
        return thrown + outcome.output().text() + outcome.errors().text();
    }

    private static String exceptionIn(String text, int lineStart) {
        Matcher name =
                EXCEPTION.matcher(text.substring(lineStart).lines().findFirst().orElse(""));
        return name.find() ? name.group(1) : "";
    }

    /** Whether a smaller program goes wrong as this one did. One that no longer catches an error shows its message. */
    public boolean isKeptIn(Symptom later) {
        return equals(later) || (kind == Kind.INVALID && later.text.startsWith(text));
    }
}
