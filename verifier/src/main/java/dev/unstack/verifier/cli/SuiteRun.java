package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.Verdict;
import dev.unstack.verifier.fuzz.Shard;
import dev.unstack.verifier.report.Provenance;
import dev.unstack.verifier.report.Suite;
import dev.unstack.verifier.report.Table;
import dev.unstack.verifier.run.StandardInput;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compares the programs of a suite file, one after another. Each line is read as the rest of the command line. */
final class SuiteRun {
    private final CompareCommand command;
    private final Shard shard;
    private final List<Entry> entries = new ArrayList<>();

    private record Entry(SuiteLine line, CompareCommand command) {}

    /** Reads every line, also those of other shards, so that a bad one is refused before any long work. */
    SuiteRun(CompareCommand command, Path file, Shard shard) {
        this.command = command;
        this.shard = shard;
        for (SuiteLine line : SuiteLine.allIn(file)) {
            try {
                entries.add(new Entry(line, command.continuedBy(line.words())));
            } catch (BadInputException | InvalidPathException e) {
                throw new BadInputException(line.place() + ": " + e.getMessage(), e);
            }
        }
    }

    /** The files that any line names. */
    List<Path> namedFiles() {
        return entries.stream()
                .flatMap(entry -> entry.command.javaArguments().namedFiles().stream())
                .toList();
    }

    Suite run(Interruption interruption) {
        List<Suite.Row> rows = new ArrayList<>();
        long count = shard.share(entries.size());
        for (int done = 0; done < count; done++) {
            Entry entry = entries.get((int) shard.program(done));
            String heading = "[" + (done + 1) + "/" + count + "] " + Table.printable(entry.line.name()) + ": ";
            Suite.Row row = compare(entry, heading);
            interruption.requireNone();
            // A line of its own, so that the log of a batch job shows progress too.
            command.err().println(heading + (row.failure() == null ? row.verdict() : Table.printable(row.failure())));
            ComparedProgram compared = row.comparison();
            if (compared != null && (row.verdict() == Verdict.DIFFER || entry.command.wantsDetails())) {
                command.out().print(Table.printable(row.name()) + ": ");
                entry.command.print(compared);
                command.out().println();
            }
            rows.add(row);
        }
        return new Suite(command.options(), shard, rows);
    }

    private Suite.Row compare(Entry entry, String heading) {
        String name = entry.line.name();
        Provenance provenance = new Provenance(HelpPage.versionNumber(), command.words(), entry.line.words());
        String failure;
        try (Progress progress = new Progress(command.streams())) {
            ComparedProgram compared =
                    entry.command.compare(StandardInput.empty(), stage -> progress.show(heading + stage));
            return new Suite.Row(name, provenance, compared, CompareCommand.complaintAbout(compared));
        } catch (BadInputException e) {
            failure = e.getMessage();
        } catch (IOException e) {
            failure = OutputFile.describe(e);
        } catch (RuntimeException bug) {
            if (!Interruption.isUnderWay()) {
                bug.printStackTrace(command.err());
            }
            failure = "internal error: " + bug;
        }
        return new Suite.Row(name, provenance, null, entry.line.place() + ": " + failure);
    }

    /** A difference matters most, and then a program that could not be run. */
    static int statusOf(Suite suite) {
        if (suite.rows().stream().anyMatch(row -> row.verdict() == Verdict.DIFFER)) {
            return ExitStatus.DIFFER;
        } else if (suite.rows().stream().anyMatch(row -> row.failure() != null)) {
            return ExitStatus.BAD_INPUT;
        }
        return suite.rows().stream().allMatch(row -> row.verdict() == Verdict.AGREE)
                ? ExitStatus.DONE
                : ExitStatus.INCONCLUSIVE;
    }
}
