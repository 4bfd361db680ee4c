package dev.unstack.verifier.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DifferentWorkTest {
    private static final List<String> MACHINES = List.of("stack", "register", "stack-opt", "accumulator");

    private static final ClassSource CLASSES = SourceCompiler.compile(Path.of("Demo.java"), """
        public class Demo {
            public static void main(String[] args) {
                for (int i = args.length; i > 0; i--) { Thread.yield(); }
            }
        }
        """, List.of());

    /** Arguments stand for what the machines cannot be made to see alike, such as the time. */
    private static Optional<String> noticeWith(int argumentsOnRegisters) {
        Map<String, Measurement> runs = new LinkedHashMap<>();
        for (String name : MACHINES) {
            OwnEngine engine = OwnEngine.of(Machine.named(name), TranslationOptions.at(Level.O1))
                    .counted(Encoding.BYTES);
            List<String> arguments = Collections.nCopies(name.equals("register") ? argumentsOnRegisters : 2, "");
            runs.put(
                    name,
                    InProcess.of(CLASSES, new Entry.Main("Demo", arguments))
                            .run(engine, Limits.NONE)
                            .measurement());
        }
        return DifferentWork.among(MACHINES, new Tradeoff(Encoding.BYTES, runs));
    }

    @Test
    void theSamePathIsTheSameWorkOnEveryMachine() {
        assertThat(noticeWith(2)).isEmpty();
    }

    /** An arraylength and a return, and a call in each round. */
    @Test
    void anotherPathIsNamedWithItsMethod() {
        assertThat(noticeWith(3).orElseThrow()).contains("20.0%", "Demo.main", "4 on stack and 5 on register");
    }
}
