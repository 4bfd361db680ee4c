package dev.unstack.verifier.measure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Generated programs on all machines, with the checkers of their code on. */
class EveryMachineTest {
    private static final List<String> TRANSLATED =
            List.of("register", "stack-opt", "register-4", "register-6", "two-address", "accumulator");

    @Property(tries = 5, seed = "12")
    void allPrintTheSameAndDoTheSameWork(@ForAll long seed) {
        InProcess runner = InProcess.of(
                GeneratedProgram.of(seed).classes()::get, new Entry.Main(GeneratedProgram.MAIN_CLASS, List.of()));
        Outcome reference = runner.run(OwnEngine.STACK.counted(Encoding.BYTES), Limits.NONE);
        for (Level level : Level.values()) {
            Map<String, Measurement> runs = new LinkedHashMap<>();
            if (level != Level.O2) {
                runs.put("stack", reference.measurement());
            }
            for (String name : TRANSLATED) {
                OwnEngine engine = OwnEngine.of(
                        Machine.named(name), TranslationOptions.at(level).withChecks(true));
                Outcome outcome = runner.run(engine.counted(Encoding.BYTES), Limits.NONE);
                assertThat(outcome.agreesWith(reference))
                        .as("%s %s", engine.name(), outcome.summary())
                        .isTrue();
                runs.put(name, outcome.measurement());
            }
            assertThat(DifferentWork.among(List.copyOf(runs.keySet()), new Tradeoff(Encoding.BYTES, runs)))
                    .as(level.flag())
                    .isEmpty();
        }
    }
}
