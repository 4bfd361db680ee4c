package dev.unstack.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times the workloads in every mode, and prints the ratios from that one run. */
@Command(name = "bench speed", mixinStandardHelpOptions = true)
final class SpeedRatios implements Callable<Integer> {
    private static final List<Ratio> RATIOS = List.of(
            new Ratio(Mode.JAVA_XINT, Mode.STACK),
            new Ratio(Mode.JAVA_XINT, Mode.REGISTER),
            new Ratio(Mode.STACK, Mode.REGISTER_O1),
            new Ratio(Mode.STACK, Mode.REGISTER),
            new Ratio(Mode.MIXED, Mode.JAVA));

    @Option(names = "--seconds", description = "How long each workload is repeated in each mode.")
    private double seconds = 6;

    @Option(names = "--modes", split = ",", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Mode> modes = List.of(Mode.values());

    @Parameters(paramLabel = "WORKLOAD")
    private List<String> names = new ArrayList<>();

    /** The time of one mode over that of another. */
    private record Ratio(Mode numerator, Mode denominator) {
        String heading() {
            return numerator.heading() + " / " + denominator.heading();
        }

        double in(Map<Mode, Double> times) {
            return times.get(numerator) / times.get(denominator);
        }
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new SpeedRatios())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        System.out.println("The fastest round in " + seconds + " s, in milliseconds. " + Markdown.platform() + ".\n");
        System.out.print(Markdown.head(labelled("Workload", modes.stream().map(Mode::heading))));
        Map<String, Map<Mode, Double>> times = new LinkedHashMap<>();
        for (String name : Workloads.namedOrAll(names)) {
            Map<Mode, Double> row = time(name);
            times.put(name, row);
            System.out.print(Markdown.row(labelled(
                    name, modes.stream().map(mode -> Markdown.number("%.1f", row.get(mode))))));
        }
        printRatios(times);
        return 0;
    }

    private Map<Mode, Double> time(String workload) throws IOException, InterruptedException {
        Map<Mode, Double> times = new EnumMap<>(Mode.class);
        Set<String> results = new HashSet<>();
        for (Mode mode : modes) {
            Finished run =
                    Finished.run(mode.command(Workloads.CLASS_PATH, "Timed", workload, Double.toString(seconds)));
            results.add(run.lastOutput());
            times.put(mode, Double.parseDouble(run.lastError()));
        }
        if (results.size() > 1) {
            throw new IllegalStateException(workload + " gives different results: " + results);
        }
        return times;
    }

    private void printRatios(Map<String, Map<Mode, Double>> times) {
        List<Ratio> ratios = RATIOS.stream()
                .filter(ratio -> modes.contains(ratio.numerator()) && modes.contains(ratio.denominator()))
                .toList();
        System.out.print(
                "\n" + Markdown.head(labelled("Ratio of times", ratios.stream().map(Ratio::heading))));
        times.forEach((name, row) -> System.out.print(Markdown.row(labelled(
                name, ratios.stream().map(ratio -> Markdown.number("%.2f", ratio.in(row)))))));
        Stream<Double> means = ratios.stream()
                .map(ratio -> Math.exp(times.values().stream()
                        .mapToDouble(row -> Math.log(ratio.in(row)))
                        .average()
                        .orElseThrow()));
        System.out.print(
                Markdown.row(labelled("Geometric mean", means.map(mean -> Markdown.number("**%.2f**", mean)))));
    }

    private static List<String> labelled(String label, Stream<String> cells) {
        return Stream.concat(Stream.of(label), cells).toList();
    }
}
