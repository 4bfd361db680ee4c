package dev.unstack.regvm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;

/** A finished run in this process, and the lines that it has printed. */
public record Run(Exit exit, List<String> out, List<String> err) {
    public static ClassSource compile(String source) {
        return SourceCompiler.compile(Path.of("Main.java"), source, List.of());
    }

    public static Engine interpreter() {
        return new RegisterEngine(TranslationOptions.at(Level.O1));
    }

    public static Run of(ClassSource classes, String mainClass, String... arguments) {
        return of(interpreter(), VmOptions.of(classes), mainClass, arguments);
    }

    public static Run of(Engine engine, VmOptions options, String mainClass, String... arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        VmOptions captured = options.withStreams(
                InputStream.nullInputStream(), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
        try (var vm = new VirtualMachine(captured, engine)) {
            Exit exit = vm.runMain(mainClass, List.of(arguments));
            return new Run(
                    exit,
                    out.toString(UTF_8).lines().toList(),
                    err.toString(UTF_8).lines().toList());
        }
    }
}
