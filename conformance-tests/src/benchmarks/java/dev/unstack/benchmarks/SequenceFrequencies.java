package dev.unstack.benchmarks;

import dev.unstack.benchmarks.FusionChoice.Run;
import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.ExecutionCounts;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.run.OwnEngine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Counts the opcodes that an interpreter runs on the workloads. It prints them in the order for {@code opcodes.txt},
 * and then the superinstructions that would serve best.
 */
public final class SequenceFrequencies {
    /** These leave the loop or the frame, or need no dispatch when nothing counts them. */
    private static final Pattern NEVER_FUSED =
            Pattern.compile("(INVOKE|RETURN|ALLOCATE|JUMP).*|.*(VOLATILE|LOCK)|GENERAL");

    private static final double NEGLIGIBLE_SHARE = 1e-6;

    private final Map<Integer, String> names = new HashMap<>(Map.of(Operation.GENERAL, "GENERAL"));
    private final Map<String, Double> dispatches = new TreeMap<>();
    private final List<Run> runs = new ArrayList<>();

    private SequenceFrequencies(String quickClass) throws ReflectiveOperationException {
        for (Field opcode : Class.forName(quickClass).getDeclaredFields()) {
            opcode.setAccessible(true);
            if (!opcode.getName().startsWith("FIRST")) {
                String line = opcode.getName().replace("_THEN_", " ");
                names.put(opcode.getInt(null), line);
                dispatches.put(line, 0.0);
            }
        }
    }

    /** The arguments are {@code stack} or {@code register}, and then any workloads. */
    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        boolean isStack = args[0].equals("stack");
        var frequencies = new SequenceFrequencies(
                isStack ? "dev.unstack.verifier.stack.Quick" : "dev.unstack.regvm.interpreter.Quick");
        List<String> workloads = Workloads.namedOrAll(List.of(args).subList(1, args.length));
        for (String workload : workloads) {
            OwnEngine engine = isStack ? OwnEngine.STACK : OwnEngine.register(TranslationOptions.at(Level.O1));
            frequencies.count(workload, engine.newEngine());
        }
        frequencies.print(workloads.size());
    }

    private void count(String workload, Engine engine) {
        var nowhere = new PrintStream(OutputStream.nullOutputStream());
        VmOptions options = VmOptions.of(ClassPath.parse(Workloads.CLASS_PATH))
                .withStreams(InputStream.nullInputStream(), nowhere, System.err)
                .withCounting(true);
        try (var vm = new VirtualMachine(options, engine)) {
            vm.runMain(workload, List.of("1"));
            double total = vm.executions().stream()
                    .mapToLong(code -> code.counts().total())
                    .sum();
            vm.executions().forEach(code -> addRuns(workload, code, total));
        }
    }

    private void addRuns(String workload, Code code, double total) {
        ExecutionCounts counts = code.counts();
        var opcodes = new StringBuilder();
        List<Double> runShares = new ArrayList<>();
        for (int index = 0; index < code.instructionCount(); index++) {
            int opcode = code.operation(index).plainOpcode();
            String name = names.get(opcode);
            double share = counts.executed(index) / total;
            double dispatched = counts.dispatched(index) / total;
            dispatches.computeIfPresent(names.get(code.operation(index).opcode), (line, sum) -> sum + dispatched);
            boolean isPart =
                    share > NEGLIGIBLE_SHARE && !NEVER_FUSED.matcher(name).matches();
            if (isPart) {
                opcodes.append((char) opcode);
                runShares.add(share);
            }
            if (!isPart || name.startsWith("IF_")) {
                runs.add(new Run(
                        workload,
                        opcodes.toString(),
                        runShares.stream().mapToDouble(Double::doubleValue).toArray()));
                opcodes.setLength(0);
                runShares.clear();
            }
        }
    }

    private void print(int workloads) {
        System.out.println("Opcodes, by their dispatches for 100 instructions:");
        dispatches.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .forEach(entry -> System.out.printf("%6.2f %s%n", 100 * entry.getValue() / workloads, entry.getKey()));
        var choice = new FusionChoice(runs);
        System.out.printf(
                "Superinstructions, which save %.1f%% of the dispatches:%n", 100 * choice.saved() / workloads);
        for (String sequence : choice.sequences()) {
            System.out.println(sequence.chars().mapToObj(names::get).collect(Collectors.joining(" ")));
        }
    }
}
