package dev.unstack.verifier.cli;

import com.google.gson.JsonObject;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.StartUp;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.regvm.jit.MixedEngine;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.report.Json;
import dev.unstack.verifier.run.EngineJvm;
import dev.unstack.verifier.run.JavaOption;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = RunCommand.NAME, description = "Run a program on one engine.")
final class RunCommand extends MachineCommand {
    static final String NAME = "run";

    @Option(
            names = "--json",
            paramLabel = "FILE",
            order = 2,
            description = "Write how many methods were interpreted and compiled.")
    private @Nullable Path json;

    @Override
    Level defaultLevel() {
        return Level.O2;
    }

    @Override
    List<String> tuning() throws IOException {
        boolean compiles = machine().equals(Machine.REGISTER)
                && javaArguments().jit() != null
                && !javaArguments().has(JavaOption.JDK);
        return compiles ? EngineJvm.mixedOptions() : EngineJvm.interpreterOptions();
    }

    @Override
    int execute() throws IOException {
        if (json != null) {
            checkReports(json);
        }
        OwnEngine engine = engine();
        Program program = program();
        if (streams().ownsProcess()) {
            // The program's other threads may run on, so nothing is closed.
            return runAsProcess(
                    new VirtualMachine(options(program, program.openClasses(), engine), engine.newEngine()), program);
        }
        try (ClassPath classes = program.openClasses();
                VirtualMachine vm = new VirtualMachine(options(program, classes, engine), engine.newEngine())) {
            return runInside(vm, program);
        }
    }

    private OwnEngine engine() {
        JitOptions jit = javaArguments().jit();
        if (javaArguments().has(JavaOption.JDK)) {
            if (jit != null && jit.threshold() == 0) {
                throw new BadInputException("-Xcomp and --jdk exclude each other: only interpreters execute the JDK");
            }
        } else if (machine().equals(Machine.REGISTER)) {
            boolean isChosen =
                    javaArguments().has(JavaOption.COMPILER) || javaArguments().has(JavaOption.THRESHOLD);
            if (jit != null && jit.threshold() > 0 && !isChosen) {
                jit = jit.withStartUp(StartUp::isUnderWay);
            }
            return interpreter().withCompiler(jit);
        } else if (jit != null && jit.threshold() == 0) {
            throw new BadInputException(
                    "-Xcomp needs --engine register: " + machine().name() + " has no compiler");
        }
        return interpreter();
    }

    private VmOptions options(Program program, ClassPath classes, OwnEngine engine) {
        VmOptions options = program.vmOptions(classes)
                .withUntrustedCode(engine.pipeline().checksEachPass())
                .withClassLog(javaArguments().has(JavaOption.VERBOSE_CLASS) ? err() : null);
        return streams().ownsProcess()
                ? options.owningProcess()
                : options.withStreams(streams().in(), out(), err());
    }

    private int runInside(VirtualMachine vm, Program program) {
        Exit exit = vm.runMain(program.mainClass(), program.arguments());
        writeReport(vm);
        return exit.ending() == Exit.Ending.FINISHED ? exit.status() : explain(exit, streams());
    }

    private int runAsProcess(VirtualMachine vm, Program program) {
        if (json != null) {
            vm.ownProcess().atEnd(() -> writeReport(vm));
        }
        vm.ownProcess().onStop(new StopReport());
        return vm.runMain(program.mainClass(), program.arguments()).status();
    }

    /** A lambda would slow the start of every run. */
    private final class StopReport implements ToIntFunction<Exit> {
        @Override
        public int applyAsInt(Exit stop) {
            out().flush();
            return explain(stop, streams());
        }
    }

    /** Says why a program was stopped, and returns the exit status for that. */
    static int explain(Exit stop, Streams streams) {
        Throwable cause = Objects.requireNonNull(stop.cause());
        if (stop.ending() == Exit.Ending.REFUSED) {
            streams.err().println("unstack: cannot match what the program does: " + cause.getMessage());
            return ExitStatus.BAD_INPUT;
        } else if (cause instanceof TranslationException) {
            streams.err().println("unstack: " + cause.getMessage());
            return ExitStatus.DIFFER;
        }
        return Commands.internalError(cause, streams);
    }

    /** A failure is told, but the exit status stays the program's own. */
    private void writeReport(VirtualMachine vm) {
        if (json == null) {
            return;
        }
        JsonObject report = Json.newReport();
        MixedEngine mixed = vm.engine() instanceof MixedEngine engine ? engine : null;
        report.addProperty("methodsInterpreted", mixed == null ? vm.executions().size() : mixed.methodsInterpreted());
        report.addProperty("methodsCompiled", mixed == null ? 0 : mixed.methodsCompiled());
        report.addProperty(
                "compileFailures", mixed == null ? 0 : mixed.failures().size());
        try {
            OutputFile.writeJson(json, report);
        } catch (IOException | BadInputException e) {
            err().println("unstack: " + e.getMessage());
        }
    }
}
