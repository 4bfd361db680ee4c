package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.verifier.report.Provenance;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.TranslationSettings;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * What all commands share. A subclass declares its long options with picocli's annotations and does its work in {@link
 * #execute}. It reports bad input by throwing {@link BadInputException}.
 */
@SuppressWarnings("NullAway.Init") // start() sets the fields before a subclass can see them
abstract class UnstackCommand {
    @Option(
            names = "--passes",
            split = ",",
            paramLabel = "PASS",
            order = 100,
            description = "Run these passes, in this order, in place of those of the level.")
    private @Nullable List<String> passes;

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            order = 101,
            description = "Load passes from a jar. Unless --passes places them, they run last.")
    private List<Path> plugins = new ArrayList<>();

    @Option(
            names = {"--help", "-h"},
            usageHelp = true,
            order = 102,
            description = "Show this page.")
    private boolean help;

    @Option(names = "--version", versionHelp = true, hidden = true)
    private boolean version;

    private List<String> words;
    private Streams streams;
    private JavaArguments javaArguments;
    private @Nullable LongOptions longOptions;

    /** Does the work, and returns the exit status. */
    abstract int execute() throws IOException, InterruptedException;

    /** Whether the first word that is not an option names a program, whose own arguments are all that follows. */
    boolean takesProgram() {
        return true;
    }

    /** Whether guest code or heavy work runs in this JVM, so that options such as -Xmx must apply to it. */
    boolean worksInThisJvm() {
        return true;
    }

    /** Figures and listings show the architecture alone, unless the optimiser is asked for. */
    Level defaultLevel() {
        return Level.O1;
    }

    /** The options of our own that a JVM should have for this command, besides those for any. */
    List<String> tuning() throws IOException {
        return List.of();
    }

    /** Takes a long option and its value without picocli, if the command can, and says whether it did. */
    boolean takeQuickly(String option, String value) {
        return false;
    }

    final String name() {
        return getClass().getAnnotation(Command.class).name();
    }

    /** Reads a command line. The first word is the command's name. */
    final void parse(List<String> givenWords, Streams givenStreams) {
        words = List.copyOf(givenWords);
        streams = givenStreams;
        javaArguments = JavaArguments.parse(words.subList(1, words.size()), this);
        if (!javaArguments.others().isEmpty() || !takesProgram()) {
            longOptions().assign(javaArguments.others());
        }
    }

    /** Reads a command line, and runs the command. */
    final int start(List<String> givenWords, Streams givenStreams) throws IOException, InterruptedException {
        parse(givenWords, givenStreams);
        if (help) {
            out().print(HelpPage.of(this));
            return ExitStatus.DONE;
        } else if (version) {
            out().println(HelpPage.version());
            return ExitStatus.DONE;
        }
        List<String> jvmOptions = javaArguments.jvmOptions();
        if (streams.ownsProcess() && worksInThisJvm() && Relaunch.isNeededFor(jvmOptions)) {
            return Relaunch.with(tuning(), jvmOptions, words);
        }
        return execute();
    }

    /** Built on demand, since picocli takes longer to start than a short program takes to run. */
    final LongOptions longOptions() {
        if (longOptions == null) {
            longOptions = new LongOptions(this);
        }
        return longOptions;
    }

    final List<String> words() {
        return words;
    }

    final Provenance provenance() {
        return new Provenance(HelpPage.versionNumber(), words, null);
    }

    final Streams streams() {
        return streams;
    }

    final PrintStream out() {
        return streams.out();
    }

    final PrintStream err() {
        return streams.err();
    }

    final JavaArguments javaArguments() {
        return javaArguments;
    }

    /** Finds the program that the command line names, and compiles it if it is a source file. */
    final Program program() throws IOException {
        return ProgramResolver.resolve(javaArguments);
    }

    /** Refuses, before any long work, reports that could not be written or would destroy a file. Null is no report. */
    final void checkReports(@Nullable Path... reports) throws IOException {
        checkReports(List.of(), reports);
    }

    /** The same, for a command that reads more files than the options of {@code java} name. */
    final void checkReports(List<Path> inputs, @Nullable Path... reports) throws IOException {
        OutputFile.checkWritable(reports);
        List<Path> taken = new ArrayList<>(javaArguments.namedFiles());
        taken.addAll(plugins);
        taken.addAll(inputs);
        Path input = streams.inputFile();
        if (input != null) {
            taken.add(input);
        }
        for (Path report : reports) {
            if (report == null) {
                continue;
            }
            for (Path other : taken) {
                if (OutputFile.collide(report, other)) {
                    throw new BadInputException(
                            report + ": a report cannot go here, as the command also uses this file");
                }
            }
            taken.add(report);
        }
    }

    /** The level, passes and plug-ins that the command line asks for. */
    final TranslationSettings translation() {
        List<String> names = passes == null || !passes.equals(List.of("")) ? passes : List.of();
        return new TranslationSettings(javaArguments.levelOr(defaultLevel()), names, plugins);
    }
}
