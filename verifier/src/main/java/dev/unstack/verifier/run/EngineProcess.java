package dev.unstack.verifier.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.OwnProcess;
import dev.unstack.regvm.execute.StartUp;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import java.io.BufferedInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/** The main class of a child process that belongs to one run on one of our engines. */
final class EngineProcess {
    /**
     * What it is to do.
     *
     * @param report where to write the outcome, as far as it can be seen from inside
     * @param inputWanted a file to make when the program first reads its input, or null
     */
    record Request(
            Program program,
            OwnEngine engine,
            Limits limits,
            Path report,
            @Nullable Path inputWanted) {}

    /** Runs share the cores, and an interpreter gains less from HotSpot's optimising compiler than compiled code. */
    private static final int STEADY_MILLIS = 8_000;

    private final Messages messages;
    private final Request request;

    private EngineProcess(Messages messages, Request request) {
        this.messages = messages;
        this.request = request;
    }

    /** Takes {@link ChildArguments} and the request's file. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        StartUp.begin(STEADY_MILLIS);
        Messages messages = ChildArguments.follow(arguments);
        Request request = messages.fromJson(Files.readString(Path.of(arguments[arguments.length - 1])), Request.class);
        EngineProcess process = new EngineProcess(messages, request);
        if (request.inputWanted() != null) {
            System.setIn(new BufferedInputStream(new AnnouncedInput(request.inputWanted())));
        }
        try {
            OwnProcess.leave(process.runMain().status());
        } catch (BadInputException e) {
            process.report(Execution.notStarted(e));
            Runtime.getRuntime().halt(Outcome.STOPPED);
        }
    }

    /** The program's other threads may run on, so its classes stay open. */
    private Exit runMain() {
        Program program = request.program();
        Execution execution = new Execution(request.engine(), request.limits());
        VirtualMachine vm =
                execution.newVm(program.vmOptions(program.openClasses()).owningProcess());
        vm.ownProcess().atEnd(() -> report(execution.finished(vm, Outcome.exited(0))));
        vm.ownProcess().onStop(stop -> {
            report(execution.stopped(stop));
            return Outcome.STOPPED;
        });
        return vm.runMain(program.mainClass(), program.arguments());
    }

    /** The report appears whole or not at all, even if this process is killed. */
    private synchronized void report(Outcome outcome) {
        try {
            Path part = request.report().resolveSibling(request.report().getFileName() + ".part");
            Files.write(part, messages.toJson(outcome).getBytes(UTF_8));
            Files.move(part, request.report(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class AnnouncedInput extends FileInputStream {
        private final Path announcement;

        AnnouncedInput(Path announcement) {
            super(FileDescriptor.in);
            this.announcement = announcement;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            announcement.toFile().createNewFile();
            return super.read(bytes, offset, length);
        }
    }
}
