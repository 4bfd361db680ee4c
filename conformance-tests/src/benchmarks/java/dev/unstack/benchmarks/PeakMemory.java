package dev.unstack.benchmarks;

import dev.unstack.benchmarks.guest.ReportPeak;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Prints the peak resident memory of one round of each workload, beside the budget: twice java's, plus 100 MB. */
final class PeakMemory {
    private static final List<Mode> MODES = List.of(Mode.STACK, Mode.REGISTER, Mode.MIXED);

    private PeakMemory() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println("Peak resident memory in MB. " + Markdown.platform() + ".\n");
        List<String> headings = new ArrayList<>(List.of("Workload", Mode.JAVA.heading(), "Budget"));
        MODES.forEach(mode -> headings.add(mode.heading()));
        System.out.print(Markdown.head(headings));
        for (String name : Workloads.namedOrAll(List.of(arguments))) {
            double onJava = megabytes(Mode.JAVA, name);
            List<String> cells = new ArrayList<>(
                    List.of(name, Markdown.number("%.0f", onJava), Markdown.number("%.0f", 2 * onJava + 100)));
            for (Mode mode : MODES) {
                cells.add(Markdown.number("%.0f", megabytes(mode, name)));
            }
            System.out.print(Markdown.row(cells));
        }
    }

    private static double megabytes(Mode mode, String workload) throws IOException, InterruptedException {
        String classPath = Workloads.GUEST_CLASSES + File.pathSeparator + Workloads.CLASS_PATH;
        Finished run = Finished.run(mode.command(classPath, ReportPeak.class.getName(), workload));
        return Long.parseLong(run.lastError()) * 1024 / 1e6;
    }
}
