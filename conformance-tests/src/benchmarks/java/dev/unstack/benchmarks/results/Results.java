package dev.unstack.benchmarks.results;

import dev.unstack.benchmarks.Workloads;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.compare.ComparisonOptions;
import dev.unstack.verifier.compare.Judge;
import dev.unstack.verifier.compare.Judgement;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.measure.Counting;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.Runner;
import dev.unstack.verifier.run.StandardInput;
import dev.unstack.verifier.run.TranslationSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;

/** The figures of every workload on every machine. Each is set against the stack machine in the same comparison. */
record Results(List<Run> runs) {
    static final String STACK = Machine.STACK.name();
    static final String STACK_OPT = Machine.STACK_OPT.name();
    static final String REGISTER = Machine.REGISTER.name();

    /** The values of K at which {@code register-K} is measured. */
    static final List<Integer> REGISTER_COUNTS = List.of(4, 6, 8, 12, 16, 32, 64);

    /** The levels at which all machines are measured. -O0 has only {@code stack} and {@code register}. */
    static final List<Level> LEVELS = List.of(Level.O1, Level.O2);

    private static final CSVFormat CSV =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').setHeader().get();

    static String withRegisters(int count) {
        return REGISTER + "-" + count;
    }

    /** Figures count only from a comparison in which every machine agrees with the real JVM. */
    static Results measure(List<String> workloads) throws IOException {
        List<Machine> further = Stream.concat(
                        Stream.of(STACK_OPT, "accumulator", "two-address"),
                        REGISTER_COUNTS.stream().map(Results::withRegisters))
                .map(Machine::named)
                .toList();
        List<Run> runs = new ArrayList<>();
        for (String name : workloads) {
            Program program = Program.of(ClassPath.expand(Workloads.CLASS_PATH), name, "1");
            for (Level level : Level.values()) {
                System.err.println(name + " " + level.flag());
                ComparisonOptions options = ComparisonOptions.of(TranslationSettings.at(level))
                        .withMachines(LEVELS.contains(level) ? further : List.of(), Counting.in(Encoding.BYTES));
                compare(program, options)
                        .byMachine()
                        .forEach((machine, measurement) -> runs.add(Run.of(name, level, machine, measurement)));
            }
        }
        return new Results(runs);
    }

    /** Our engines share this JVM. To warm one up for each of the 200 runs would take several times as long. */
    private static Tradeoff compare(Program program, ComparisonOptions options) throws IOException {
        try (ClassPath classes = program.openClasses();
                Processes processes = options.open(List.of(), StandardInput.empty())) {
            Runner runner = InProcess.of(classes, new Entry.Main(program.mainClass(), program.arguments()))
                    .withRealJvm(processes.runnerOf(program));
            List<Contender> contenders = options.contenders();
            Judgement judgement = Judge.judge(runner, contenders, Limits.NONE);
            if (judgement.verdict() != Verdict.AGREE) {
                throw new IllegalStateException(program.mainClass() + ": " + judgement.reason());
            }
            return judgement.tradeoff(contenders, Encoding.BYTES);
        }
    }

    static Results read(Path file) throws IOException {
        try (CSVParser parser = CSV.parse(Files.newBufferedReader(file))) {
            return new Results(parser.stream().map(Run::parse).toList());
        }
    }

    void write(Path file) throws IOException {
        try (var printer = new CSVPrinter(Files.newBufferedWriter(file), CSV)) {
            printer.printRecord(Run.headings());
            printer.printRecords(runs.stream().map(Run::cells));
        }
    }

    List<String> workloads() {
        return runs.stream().map(Run::workload).distinct().toList();
    }

    Run run(String workload, Level level, String machine) {
        return runs.stream()
                .filter(run -> run.workload().equals(workload)
                        && run.level() == level
                        && run.machine().equals(machine))
                .findFirst()
                .orElseThrow();
    }

    /** A machine's figure, where that of {@code stack} is 100. */
    double relative(String workload, Level level, String machine, Metric metric) {
        return 100
                * run(workload, level, machine).get(metric)
                / run(workload, level, STACK).get(metric);
    }

    double meanRelative(Level level, String machine, Metric metric) {
        return mean(workload -> relative(workload, level, machine, metric));
    }

    /** A machine's figure for every 100 bytecodes that {@code stack} executes. */
    double meanPer100Bytecodes(Level level, String machine, Metric metric) {
        return mean(workload -> 100
                * run(workload, level, machine).get(metric)
                / run(workload, level, STACK).get(Metric.INSTRUCTIONS));
    }

    /** The change from one machine to another, in percent. */
    double meanChange(Level level, String from, String to, Metric metric) {
        return mean(workload -> 100
                        * run(workload, level, to).get(metric)
                        / run(workload, level, from).get(metric)
                - 100);
    }

    double meanFrameSize(Level level, String machine) {
        return mean(workload -> {
            Run run = run(workload, level, machine);
            return (double) run.frameSlots() / run.methods();
        });
    }

    private double mean(ToDoubleFunction<String> ofWorkload) {
        return workloads().stream().mapToDouble(ofWorkload).average().orElseThrow();
    }
}
