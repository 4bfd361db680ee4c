package dev.unstack.benchmarks;

import dev.unstack.verifier.run.ScratchFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Times what a user waits for: whole commands from a cold start, each against a run of the same program on java. */
final class ColdRuns {
    private static final List<String> HEADINGS = List.of(
            "Workload",
            "`java`, s",
            "`run` / `java`",
            "`compare` / `java`",
            "`--html` / `compare`",
            "Ten rounds: `compare` / `java -Xint`");

    private ColdRuns() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.out.println("Whole commands. " + Markdown.platform() + ".\n");
        System.out.print(Markdown.head(HEADINGS));
        List<String> names = Workloads.namedOrAll(List.of(arguments));
        double[] sumsOfLogs = new double[HEADINGS.size() - 1];
        for (String name : names) {
            double[] figures = measure(name);
            List<String> cells = new ArrayList<>(List.of(name));
            for (int column = 0; column < figures.length; column++) {
                cells.add(Markdown.number("%.2f", figures[column]));
                sumsOfLogs[column] += Math.log(figures[column]);
            }
            System.out.print(Markdown.row(cells));
        }
        List<String> means = new ArrayList<>(List.of("Geometric mean"));
        for (double sum : sumsOfLogs) {
            means.add(Markdown.number("**%.2f**", Math.exp(sum / names.size())));
        }
        System.out.print(Markdown.row(means));
    }

    private static double[] measure(String name) throws IOException, InterruptedException {
        try (ScratchFolder folder = new ScratchFolder()) {
            String page = folder.path().resolve("report.html").toString();
            double java = seconds(Mode.JAVA.command(Workloads.CLASS_PATH, name, "1"));
            double compare = seconds(compare(name, "1"));
            return new double[] {
                java,
                seconds(Mode.MIXED.command(Workloads.CLASS_PATH, name, "1")) / java,
                compare / java,
                seconds(compare("--html", page, name, "1")) / compare,
                seconds(compare(name, "10")) / seconds(Mode.JAVA_XINT.command(Workloads.CLASS_PATH, name, "10"))
            };
        }
    }

    private static List<String> compare(String... words) {
        List<String> command = new ArrayList<>(List.of("./unstack", "compare", "-cp", Workloads.CLASS_PATH));
        command.addAll(List.of(words));
        return command;
    }

    private static double seconds(List<String> command) throws IOException, InterruptedException {
        return Finished.run(command).milliseconds() / 1000;
    }
}
