package dev.unstack.benchmarks;

import dev.unstack.benchmarks.guest.Hello;
import dev.unstack.verifier.measure.Timing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Times hello-world from the start of its process to the end. The modes take turns, so that noise hits all alike. */
final class StartUp {
    private static final int ROUNDS = 21;
    private static final List<Mode> MODES = List.of(Mode.JAVA, Mode.MIXED, Mode.REGISTER, Mode.STACK);

    private StartUp() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Map<Mode, List<Double>> times = new EnumMap<>(Mode.class);
        for (int round = 0; round < ROUNDS; round++) {
            for (Mode mode : MODES) {
                Finished run = Finished.run(mode.command(Workloads.GUEST_CLASSES, Hello.class.getName()));
                times.computeIfAbsent(mode, unused -> new ArrayList<>()).add(run.milliseconds());
            }
        }
        System.out.println("Hello-world, whole process, " + ROUNDS + " runs. " + Markdown.platform() + ".\n");
        System.out.print(Markdown.head(List.of("Mode", "Median, ms", "Fastest", "Slowest", "Times `java`")));
        double onJava = new Timing(times.get(Mode.JAVA), true).median();
        for (Mode mode : MODES) {
            Timing timing = new Timing(times.get(mode), true);
            System.out.print(Markdown.row(List.of(
                    mode.heading(),
                    Markdown.number("%.0f", timing.median()),
                    Markdown.number("%.0f", timing.fastest()),
                    Markdown.number("%.0f", timing.slowest()),
                    Markdown.number("%.1f", timing.median() / onJava))));
        }
    }
}
