package dev.unstack.verifier.compare.diagnose;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.jit.JitOptions;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.Profile;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.faulty.FaultyPass;
import dev.unstack.verifier.fuzz.Campaign;
import dev.unstack.verifier.fuzz.Specimen;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.junit.Programs;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiagnoserTest {
    private static final String SOURCE = """
            public class Account {
                static long total; static int hash = new Object().hashCode();
                static void add(int amount) {
                    total += amount / 4;
                }
                static int share(int amount) {
                    return amount / 2;
                }
                public static void main(String[] arguments) {
                    for (int round = 0; round < 3; round++) add(share(16));
                    add(-9);
                    System.out.println(total);
                }
            }
            """;
    private static final Pass IDLE = new FaultyPass("idle", (function, context) -> {});

    private static InProcess account;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        account = subjectOf(SOURCE, folder);
    }

    private static InProcess subjectOf(String source, Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("Account.java"), source);
        return InProcess.of(SourceCompiler.compile(file, List.of()), new Entry.Main("Account", List.of()));
    }

    private static Diagnosis diagnose(Pass... passes) {
        TranslationOptions pipeline = TranslationOptions.at(Level.O1).withPasses(List.of(passes));
        return diagnose(account, OwnEngine.register(pipeline.withChecks(true)));
    }

    private static Diagnosis diagnose(InProcess runner, OwnEngine suspect) {
        return Diagnoser.diagnose(runner, suspect, suspect, Outcome.returned(null), Limits.NONE);
    }

    @Test
    void theFirstWrongWriteIsFoundWithItsPlaceAndBothValues() {
        Divergence divergence = diagnose(FaultyPass.named("division-as-shift")).divergence();

        assertThat(divergence.stack().action()).isEqualTo("writes 4L to Account.total");
        assertThat(divergence.register().action()).isEqualTo("writes 3L to Account.total");
        assertThat(divergence.register().place()).isEqualTo("Account.add(I)V, Account.java:4, offset 8");
        assertThat(divergence.register().instruction()).startsWith("putstatic");
    }

    @Test
    void bisectionPassesOverAMethodThatThePassChangesHarmlessly() {
        Culprit culprit =
                diagnose(IDLE, FaultyPass.named("division-as-shift"), IDLE).culprit();

        assertThat(culprit.method()).isEqualTo(new MethodId("Account", "add", "(I)V"));
        assertThat(culprit.passIndex()).isEqualTo(1);
        assertThat(culprit.before()).contains("idiv").doesNotContain("ishr");
        assertThat(culprit.after()).contains("ishr").doesNotContain("idiv");
    }

    @Test
    void aPassThatThrowsIsNamed() {
        Pass crashing = new FaultyPass("crashing", (function, context) -> {
            if (function.method().name().equals("share")) {
                throw new IllegalStateException("not yet");
            }
        });

        Culprit culprit = diagnose(IDLE, crashing).culprit();

        assertThat(culprit.pass()).isEqualTo("crashing");
        assertThat(culprit.method().name()).isEqualTo("share");
    }

    @Test
    void aFaultOfCompiledCodeIsTracedToItsMethod(@TempDir Path folder) throws IOException {
        // The compiler optimises afresh only a method that has a branch or a call to profile.
        InProcess branching = subjectOf(SOURCE.replace("total +=", "if (amount != 0) total +="), folder);
        Pass shift = FaultyPass.named("division-as-shift");
        Diagnosis diagnosis = diagnose(branching, compilingWith(shift));

        assertThat(diagnosis.miscompiled()).isEqualTo(new MethodId("Account", "add", "(I)V"));
        assertThat(diagnosis.divergence()).as("the interpreters agree").isNull();
    }

    @Test
    void aCrashOfTheCompilerIsAFailureThoughTheProgramGoesOn() {
        Pass crashing = new FaultyPass("crashing", (function, context) -> {
            throw new IllegalStateException("not yet");
        });

        assertThat(account.run(compilingWith(crashing), Limits.NONE).summary())
                .startsWith("fails with IllegalStateException");
    }

    /** Only the optimising compiler has a profile, so the interpreter is spared the pass. */
    private static OwnEngine compilingWith(Pass pass) {
        Pass whenProfiled = new FaultyPass(pass.name(), (function, context) -> {
            if (!context.profile().equals(Profile.NONE)) {
                pass.run(function, context);
            }
        });
        return OwnEngine.register(TranslationOptions.at(Level.O1).withPasses(List.of(whenProfiled)))
                .withCompiler(JitOptions.SERVER.withThreshold(2));
    }

    @Test
    void interpretersThatAgreeAreNotBlamed() {
        Diagnosis diagnosis = diagnose(IDLE);

        assertThat(diagnosis.method()).isNull();
        assertThat(diagnosis.notes()).singleElement().asString().contains("agree");
    }

    @Property(tries = 150, seed = "4")
    void whatIsRightlyRemovedIsNoDivergence(
            @ForAll(supplier = Programs.class) GeneratedProgram program, @ForAll Level level) {
        InProcess runner = Specimen.runnerOf(Specimen.of(program).classes(), null);
        EventRecorder onStack = EventRecorder.recording();
        EventRecorder onRegisters = EventRecorder.recording();
        runner.watchedBy(onStack).run(OwnEngine.STACK, Campaign.DEFAULT_LIMITS);
        runner.watchedBy(onRegisters).run(OwnEngine.register(TranslationOptions.at(level)), Campaign.DEFAULT_LIMITS);

        EventLog expected = onStack.traces().get(0);
        assertThat(expected.size()).isGreaterThan(2);
        assertThat(Alignment.firstMismatch(expected, onRegisters.traces().get(0), level == Level.O2))
                .isNull();
    }
}
