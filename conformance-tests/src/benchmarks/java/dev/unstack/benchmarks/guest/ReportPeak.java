package dev.unstack.benchmarks.guest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs one round of a workload, then prints the peak resident memory of its process in KiB, as Linux records it. */
public final class ReportPeak {
    private ReportPeak() {}

    public static void main(String[] arguments) throws ReflectiveOperationException, IOException {
        Class.forName(arguments[0]).getMethod("main", String[].class).invoke(null, (Object) new String[] {"1"});
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) {
                System.err.println(line.replaceAll("\\D", ""));
            }
        }
    }
}
