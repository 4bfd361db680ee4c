package dev.unstack.verifier.cli;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.report.TranslateCsv;
import dev.unstack.verifier.report.TranslateSummary;
import dev.unstack.verifier.report.listing.Batch;
import dev.unstack.verifier.report.listing.Listing;
import dev.unstack.verifier.report.listing.Stage;
import dev.unstack.verifier.report.listing.Tally;
import dev.unstack.verifier.report.listing.Target;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "translate", description = "List bytecode beside a machine's code. It runs nothing.")
final class TranslateCommand extends MachineCommand {
    @Parameters(paramLabel = "INPUT", description = "A .java, .class or .ir file, a jar, a folder, or jrt:/MODULE.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = "--method",
            paramLabel = "Class.name",
            order = 1,
            description = "Only this method. A descriptor may follow its name.")
    private @Nullable String method;

    @Option(
            names = "--stage",
            paramLabel = "STAGE",
            order = 2,
            description = "Only one of bytecode, ssa, optimised and registers.")
    private @Nullable Stage stage;

    @Option(names = "--after", paramLabel = "PASS", order = 3, description = "Stop after this pass, and show the IR.")
    private @Nullable String after;

    @Option(
            names = "--dot",
            order = 4,
            description = "Draw control-flow graphs for Graphviz, by default of the optimised IR.")
    private boolean dot;

    @Option(names = "--summary", order = 5, description = "Only the totals.")
    private boolean summary;

    @Option(names = "--json", paramLabel = "FILE", order = 6, description = "Write the totals as JSON.")
    private @Nullable Path json;

    @Option(names = "--csv", paramLabel = "FILE", order = 7, description = "Write the sizes of each method as CSV.")
    private @Nullable Path csv;

    @Option(names = "--encoding", paramLabel = "NAME", order = 8, description = CompareCommand.ENCODING_HELP)
    private String encoding = Encoding.BYTES.key();

    @Override
    Level defaultLevel() {
        return after != null || stage == Stage.OPTIMISED ? Level.O2 : Level.O1;
    }

    @Override
    boolean takesProgram() {
        return false;
    }

    @Override
    int execute() throws IOException {
        refuseConflicts();
        List<Path> paths = paths();
        checkReports(paths, json, csv);
        TranslationOptions pipeline = translation().toOptions();
        TranslationOptions options = after == null ? pipeline : pipeline.stoppingAfter(after);
        String level = translation().label() + (after == null ? "" : " after " + after);
        Target target = new Target(machine(), Encoding.named(encoding), level);
        Tally total = new Tally();
        try (Classes classes = Classes.open(paths, javaArguments().classPathOr(List.of()))) {
            Listing listing = listing(target);
            Batch batch = new Batch(classes, options, target, listing, method == null ? null : classes.methods(method));
            out().print(listing.preamble());
            if (csv == null) {
                translate(batch, total::add);
            } else {
                OutputFile.write(csv, writer -> {
                    TranslateCsv rows = new TranslateCsv(writer, target);
                    translate(batch, tally -> {
                        total.add(tally);
                        rows.add(tally);
                    });
                });
            }
        }
        TranslateSummary report = new TranslateSummary(total, target);
        report.printProblems(err());
        if (summary) {
            report.print(out());
        }
        if (json != null) {
            OutputFile.writeJson(json, report.toJson(provenance()));
        }
        if (!total.unreadable().isEmpty()) {
            return ExitStatus.BAD_INPUT;
        }
        return total.failures().isEmpty() ? ExitStatus.DONE : ExitStatus.DIFFER;
    }

    private void translate(Batch batch, Consumer<Tally> eachClass) throws InterruptedIOException {
        AtomicInteger done = new AtomicInteger();
        // A bar would be mixed up with a listing.
        try (Progress progress = new Progress(streams())) {
            batch.run(result -> {
                eachClass.accept(result.tally());
                if (summary) {
                    progress.show(done.incrementAndGet(), batch.size(), "classes");
                    return true;
                }
                out().print(result.text());
                // Whoever reads the listing, head for one, may have seen enough.
                return json != null || csv != null || !out().checkError();
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }

    private void refuseConflicts() {
        if (inputs.isEmpty()) {
            throw new BadInputException(
                    "name what to translate: a .java, .class or .ir file, a jar, a folder, or jrt:/MODULE");
        } else if (summary && (dot || stage != null)) {
            throw new BadInputException("--summary lists nothing, so it excludes --stage and --dot");
        } else if (after != null && (stage == Stage.BYTECODE || stage == Stage.SSA)) {
            throw new BadInputException("--after excludes the stages bytecode and ssa, which come before every pass");
        }
    }

    private List<Path> paths() {
        List<Path> paths = new ArrayList<>();
        for (String input : inputs) {
            boolean isSpecial = input.startsWith("jrt:/") || input.endsWith("*");
            List<Path> expanded = isSpecial ? ClassPath.expand(input) : List.of(Path.of(input));
            if (expanded.isEmpty()) {
                throw new BadInputException(input + ": there is no jar here");
            }
            paths.addAll(expanded);
        }
        return paths;
    }

    private Listing listing(Target target) {
        Stage shown = stage == null ? Stage.OPTIMISED : stage;
        if (summary) {
            return Listing.none();
        } else if (dot) {
            return Listing.graphs(shown);
        }
        if (stage != null || after != null) {
            return Listing.of(shown, target);
        }
        return target.machine().equals(Machine.STACK) ? Listing.of(Stage.BYTECODE, target) : Listing.sideBySide(target);
    }
}
