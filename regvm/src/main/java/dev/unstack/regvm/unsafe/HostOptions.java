package dev.unstack.regvm.unsafe;

import java.util.Objects;
import jdk.internal.misc.VM;

/** Those of the host JVM's options that matter to us, read without starting its management. */
public final class HostOptions {
    /** The most frames that the trace of an exception has. */
    public static final int MAX_TRACE_DEPTH;

    /** Whether a {@link NullPointerException} says what was null. */
    public static final boolean DESCRIBES_NULLS;

    /** Whether the user has said which of HotSpot's compilers are to work. */
    public static final boolean CHOOSES_TIERS;

    static {
        String depthOption = "-XX:MaxJavaStackTraceDepth=";
        int depth = 1024;
        boolean describes = true;
        boolean choosesTiers = false;
        for (String argument : arguments()) {
            if (argument.startsWith(depthOption)) {
                depth = Integer.decode(argument.substring(depthOption.length()));
            } else if (argument.startsWith("-XX:") && argument.endsWith("ShowCodeDetailsInExceptionMessages")) {
                describes = argument.startsWith("-XX:+");
            } else if (argument.startsWith("-XX:TieredStopAtLevel=")
                    || argument.startsWith("-XX:CompilationMode=")
                    || argument.equals("-XX:-TieredCompilation")) {
                choosesTiers = true;
            }
        }
        MAX_TRACE_DEPTH = depth == 0 ? Integer.MAX_VALUE : depth;
        DESCRIBES_NULLS = describes;
        CHOOSES_TIERS = choosesTiers;
    }

    private HostOptions() {}

    private static String[] arguments() {
        Objects.requireNonNull(Internals.UNSAFE);
        return Objects.requireNonNullElse(VM.getRuntimeArguments(), new String[0]);
    }
}
