package dev.unstack.verifier.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.stack.StackEngine;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SchedulingEngineTest {
    private static String outputOf(ClassSource program, Engine engine) {
        var bytes = new ByteArrayOutputStream();
        var out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
        try (var vm = new VirtualMachine(
                VmOptions.of(program).withStreams(InputStream.nullInputStream(), out, out), engine)) {
            assertThat(vm.runMain("Main", List.of()).ending()).isEqualTo(Exit.Ending.FINISHED);
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static Engine at(Level level) {
        return new SchedulingEngine(TranslationOptions.at(level));
    }

    @Property(tries = 25, seed = "1")
    void aGeneratedProgramDoesWhatItDoesOnTheReference(@ForAll long seed) {
        ClassSource program = GeneratedProgram.of(seed).classes()::get;
        String expected = outputOf(program, new StackEngine());

        for (Level level : Level.values()) {
            assertThat(outputOf(program, at(level))).isNotEmpty().isEqualTo(expected);
        }
    }

    @Test
    void inlinedCodeKeepsItsAccessItsInitialisationAndItsPlaceInATrace() {
        ClassSource program = SourceCompiler.compile(Path.of("Main.java"), """
                public class Main {
                    public static void main(String[] args) {
                        System.out.println("before");
                        try {
                            for (int i = 1; i >= 0; i--) System.out.println(Other.share(i));
                        } catch (ArithmeticException e) {
                            System.out.println(java.util.List.of(e.getStackTrace()));
                        }
                    }
                }
                class Other {
                    private static int secret = 6;
                    static { System.out.println("initialised"); }
                    static int share(int parts) { return secret / parts; }
                }""", List.of());

        assertThat(outputOf(program, at(Level.O2)).lines())
                .containsExactly("before", "initialised", "6", "[Other.share(Main.java:14), Main.main(Main.java:5)]");
    }

    @Test
    void aLocalThatIsDeadKeepsNothingAlive() {
        ClassSource program = SourceCompiler.compile(Path.of("Main.java"), """
                public class Main {
                    public static void main(String[] args) {
                        var weak = new java.lang.ref.WeakReference<>(args = new String[1]);
                        try { System.gc(); } catch (Error e) { args[0] = "a handler keeps it in a local"; }
                        System.out.println(weak.get() == args);
                        args = null;
                        System.gc();
                        System.out.println(weak.get() == args);
                    }
                }""", List.of());

        assertThat(outputOf(program, at(Level.O1)).lines()).containsExactly("true", "true");
    }
}
