package dev.unstack.verifier.cli;

import dev.unstack.translator.classfile.BadInputException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Finds the command that the first word names, runs it, and turns its failure into a message and an exit status. */
final class Commands {
    private Commands() {}

    /** Every command, in the order of the help page. */
    static List<UnstackCommand> all() {
        List<UnstackCommand> commands = new ArrayList<>();
        commands.add(new RunCommand());
        commands.add(new CompareCommand());
        commands.add(new TranslateCommand());
        commands.add(new TraceCommand());
        commands.add(new InspectCommand());
        commands.add(new FuzzCommand());
        commands.add(new ReduceCommand());
        commands.add(new GenerateCommand());
        commands.add(new GradeCommand());
        return commands;
    }

    static int execute(List<String> words, Streams streams) {
        try {
            int status = dispatch(words, streams);
            // What a program that is run makes of a full disk is its own affair.
            return streams.out().checkError() && words.indexOf(RunCommand.NAME) != 0 ? lostOutput(streams) : status;
        } catch (BadInputException e) {
            return refuse(String.valueOf(e.getMessage()), streams);
        } catch (InvalidPathException e) {
            return refuse(
                    e.getMessage() + "\nA path with accents needs a UTF-8 locale, such as LC_ALL=C.UTF-8.", streams);
        } catch (IOException e) {
            return refuse(OutputFile.describe(e), streams);
        } catch (UncheckedIOException e) {
            return refuse(OutputFile.describe(Objects.requireNonNull(e.getCause())), streams);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ExitStatus.INCONCLUSIVE;
        } catch (RuntimeException | Error e) {
            return internalError(e, streams);
        } finally {
            streams.out().flush();
        }
    }

    static int internalError(Throwable bug, Streams streams) {
        if (!Interruption.isUnderWay()) {
            streams.err().println("unstack: internal error");
            bug.printStackTrace(streams.err());
        }
        return ExitStatus.INTERNAL_ERROR;
    }

    /** A print stream forgets why it failed, so one more write has to find out. */
    private static int lostOutput(Streams streams) {
        String cause = "";
        try {
            if (streams.ownsProcess()) {
                new FileOutputStream(FileDescriptor.out).write('\n');
            }
        } catch (IOException e) {
            cause = ": " + e.getMessage();
        }
        // A reader such as head has had all that it wants.
        return cause.endsWith("Broken pipe")
                ? ExitStatus.BROKEN_PIPE
                : refuse("cannot write to standard output" + cause, streams);
    }

    private static int refuse(String message, Streams streams) {
        if (!Interruption.isUnderWay()) {
            streams.err().println("unstack: " + message);
        }
        return ExitStatus.BAD_INPUT;
    }

    private static int dispatch(List<String> words, Streams streams) throws IOException, InterruptedException {
        if (words.isEmpty()) {
            streams.err().print(HelpPage.overview(all()));
            return ExitStatus.BAD_INPUT;
        }
        String first = words.get(0);
        switch (first) {
            case "--version", "-version", "-V" -> streams.out().println(HelpPage.version());
            case "--help", "-help", "-h", "help" ->
                streams.out().print(words.size() > 1 ? HelpPage.of(named(words.get(1))) : HelpPage.overview(all()));
            default -> {
                return named(first).start(words, streams);
            }
        }
        return ExitStatus.DONE;
    }

    private static UnstackCommand named(String name) {
        // Reading the other commands' annotations would take longer than a short program runs.
        if (name.equals(RunCommand.NAME)) {
            return new RunCommand();
        }
        for (UnstackCommand command : all()) {
            if (command.name().equals(name)) {
                return command;
            }
        }
        throw new BadInputException("there is no command '" + name + "'; see unstack --help");
    }
}
