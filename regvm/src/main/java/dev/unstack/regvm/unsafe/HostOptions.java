package dev.unstack.regvm.unsafe;

import java.util.Objects;
import jdk.internal.misc.VM;

/** The options of the JVM that we run on which change what a program sees, read without starting its management. */
public final class HostOptions {
    /** The most frames that the trace of an exception has. */
    public static final int MAX_TRACE_DEPTH;

    /** Whether a {@link NullPointerException} says what was null. */
    public static final boolean DESCRIBES_NULLS;

    static {
        String depthOption = "-XX:MaxJavaStackTraceDepth=";
        int depth = 1024;
        boolean describes = true;
        for (String argument : arguments()) {
            if (argument.startsWith(depthOption)) {
                depth = Integer.decode(argument.substring(depthOption.length()));
            } else if (argument.startsWith("-XX:") && argument.endsWith("ShowCodeDetailsInExceptionMessages")) {
                describes = argument.startsWith("-XX:+");
            }
        }
        MAX_TRACE_DEPTH = depth == 0 ? Integer.MAX_VALUE : depth;
        DESCRIBES_NULLS = describes;
    }

    private HostOptions() {}

    private static String[] arguments() {
        Objects.requireNonNull(Internals.UNSAFE);
        return Objects.requireNonNullElse(VM.getRuntimeArguments(), new String[0]);
    }
}
