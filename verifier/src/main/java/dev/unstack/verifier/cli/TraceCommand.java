package dev.unstack.verifier.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.stream.JsonWriter;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.measure.trace.Selection;
import dev.unstack.verifier.measure.trace.Step;
import dev.unstack.verifier.measure.trace.Tracer;
import dev.unstack.verifier.report.Json;
import dev.unstack.verifier.report.Table;
import dev.unstack.verifier.run.Program;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "trace", description = "Run a program on one interpreter, and show the frame after each instruction.")
final class TraceCommand extends MachineCommand {
    private static final long DEFAULT_LIMIT = 100_000;

    @Option(
            names = "--method",
            paramLabel = "Class.name",
            order = 2,
            description = "Show only the steps of this method.")
    private @Nullable String method;

    @Option(
            names = "--limit",
            paramLabel = "N",
            order = 3,
            description = "Stop the program after N steps are shown. The default is 100000.")
    private @Nullable Long limit;

    @Option(
            names = "--json",
            paramLabel = "FILE",
            order = 4,
            description = "Write the steps as JSON, and do not print them.")
    private @Nullable Path json;

    private long shown;
    private int status;

    @Override
    int execute() throws IOException {
        if (limit != null && limit < 1) {
            throw new BadInputException("--limit must be at least 1, not " + limit);
        }
        checkReports(json);
        Program program = program();
        if (json == null) {
            trace(program, new StepText(out()));
        } else {
            OutputFile.write(json, writer -> traceAsJson(program, writer));
        }
        return status;
    }

    /** Steps are written as they come, one to a line, since a full trace can be larger than the heap. */
    private void traceAsJson(Program program, Writer writer) throws IOException {
        Gson gson = new GsonBuilder().disableHtmlEscaping().create();
        JsonWriter report = new JsonWriter(writer).beginObject();
        report.name("format").value(Json.FORMAT);
        report.name("engine").value(interpreter().key());
        report.name("level").value(translation().label());
        report.name("notCounted")
                .value(
                        program.executesJdk()
                                ? "the JDK's natives, initialisers and linking"
                                : "the JDK's code, which runs natively; --jdk shows it");
        report.name("steps").beginArray();
        boolean isComplete = trace(program, step -> {
            try {
                report.jsonValue("\n" + gson.toJson(step));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        report.endArray().name("complete").value(isComplete).endObject();
        writer.write("\n");
    }

    /** Returns whether the program ran to its end. */
    private boolean trace(Program program, Consumer<Step> sink) {
        Selection selection = new Selection(method, null, 0, Objects.requireNonNullElse(limit, DEFAULT_LIMIT));
        Tracer tracer = new Tracer(selection, sink.andThen(step -> shown++));
        try (ClassPath classes = program.openClasses();
                VirtualMachine vm = new VirtualMachine(
                        options(program, classes, tracer), interpreter().newEngine())) {
            Exit exit = vm.runMain(program.mainClass(), program.arguments());
            tracer.finish();
            if (exit.cause() instanceof UncheckedIOException cannotWrite) {
                throw cannotWrite;
            } else if (tracer.isCut()) {
                out().println(summary() + "; stopped at the limit, which --limit sets");
                // Whoever names a limit has got all that they asked for.
                status = limit == null ? ExitStatus.INCONCLUSIVE : ExitStatus.DONE;
            } else if (exit.ending() == Exit.Ending.FINISHED) {
                out().println(summary() + (shown == 0 ? whyNothing(vm, selection) : ""));
            } else {
                status = RunCommand.explain(exit, streams());
            }
            return exit.ending() == Exit.Ending.FINISHED;
        }
    }

    private VmOptions options(Program program, ClassPath classes, Tracer tracer) {
        return program.vmOptions(classes)
                .withUntrustedCode(!translation().plugins().isEmpty())
                .withStreams(streams().in(), program.executesJdk() ? behindHostCode(out()) : out(), err())
                .withObserver(tracer);
    }

    /** Steps are printed while the engine is in the midst of printing, so the two must not share the JDK's buffers. */
    private static PrintStream behindHostCode(PrintStream shared) {
        return new PrintStream(CloseShieldOutputStream.wrap(shared), true, Charset.defaultCharset());
    }

    private String summary() {
        return Table.count(shown)
                + (shown == 1 ? " step on " : " steps on ")
                + interpreter().description()
                + (machine().equals(Machine.STACK) ? "" : " at " + translation().label());
    }

    private String whyNothing(VirtualMachine vm, Selection selection) {
        if (vm.methodArea().classes().stream()
                .flatMap(loaded -> loaded.file().methods().stream())
                .noneMatch(selection::includes)) {
            throw new BadInputException("--method " + method + ": no class that the program loaded has such a method"
                    + (vm.executesJdk() ? ", and none of the JDK ran one" : ""));
        }
        boolean optimises = !interpreter().pipeline().passes().isEmpty();
        return ": the method was never called" + (optimises ? ", or the passes left nothing of it; try -O1" : "");
    }
}
