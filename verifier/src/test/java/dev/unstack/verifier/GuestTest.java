package dev.unstack.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.Classes;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.pass.PassContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestTest {
    private static final TranslationOptions O1 = TranslationOptions.at(Level.O1);

    private static Classes classes;

    /** Does something to each instruction with one opcode. */
    private record Meddling(String name, Opcode opcode, Consumer<Instruction> change) implements Pass {
        @Override
        public boolean run(Function function, PassContext context) {
            for (Block block : function.blocks()) {
                for (Instruction instruction : block.instructions()) {
                    if (instruction.opcode() == opcode) {
                        change.accept(instruction);
                    }
                }
            }
            return true;
        }
    }

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        classes = Classes.open(Files.writeString(folder.resolve("Factorial.java"), """
                class Factorial {
                    static int of(int n) {
                        int product = 1;
                        for (int i = 2; i <= n; i++) product *= i;
                        return product;
                    }
                    public static void main(String[] args) { System.out.print(of(5)); }
                }
                class Echo {
                    static int runs;
                    public static void main(String[] args) throws Exception {
                        System.in.transferTo(System.out);
                        System.err.print(args[0] + ++runs);
                        System.exit(7);
                    }
                }
                class Endless { public static void main(String[] args) { while (true) {} } }
                class Clock { public static void main(String[] args) { System.out.print(System.nanoTime()); } }
                class Idle {}
                class ReadsAJdk {
                    public static void main(String[] args) throws Exception {
                        var jdk = java.util.Map.of("java.home", System.getProperty("java.home"));
                        java.nio.file.FileSystems.newFileSystem(java.net.URI.create("jrt:/"), jdk).close();
                    }
                }
                """));
    }

    @AfterAll
    static void close() {
        classes.close();
    }

    private static Comparison factorialWith(Opcode opcode, Consumer<Instruction> change) {
        return Guest.of(classes, "Factorial").compare(O1.withPasses(List.of(new Meddling("meddle", opcode, change))));
    }

    @Test
    void eachRunHasItsOwnStreamsStaticsAndExit() {
        Guest echo = Guest.of(classes, "Echo", "run ").withInput("typed");

        for (Run run : List.of(echo.runOnStack(), echo.runOnRegisters(O1))) {
            assertThat(run.output()).isEqualTo("typed");
            assertThat(run.errorOutput()).isEqualTo("run 1");
            assertThat(run.exitStatus()).isEqualTo(7);
        }
    }

    @Test
    void whatTheJdkLoadsFromItsOwnJarIsNotTheProgram() {
        Comparison both = Guest.of(classes, "ReadsAJdk").compare(O1);

        assertThat(both.agrees()).isTrue();
        assertThat(both.stack().byMethod()).containsOnlyKeys("ReadsAJdk.main([Ljava/lang/String;)V");
    }

    @Test
    void countsBothMachines() {
        Comparison both = Guest.of(classes, "Factorial").compare(O1);

        assertThat(both.agrees()).isTrue();
        assertThat(both.difference()).isEmpty();
        // By javap: 4 before the loop, 5 tests of 3, 4 rounds of 6, and 2 to return; main has 5.
        assertThat(both.stack().byMethod().get("Factorial.of(I)I").instructions())
                .isEqualTo(45);
        assertThat(both.stack().instructions()).isEqualTo(50);
        assertThat(both.stack().staticInstructions()).isEqualTo(20);
        // Two constants to set, 5 tests, 4 rounds of 3, and the return.
        assertThat(both.register().byMethod().get("Factorial.of(I)I").instructions())
                .isEqualTo(20);
    }

    @Test
    void staticCountsCoverAnInlinedMethodToo() {
        Comparison both = Guest.of(classes, "Factorial").compare(TranslationOptions.at(Level.O2));

        assertThat(both.register().byMethod().keySet())
                .isEqualTo(both.stack().byMethod().keySet());
    }

    @Test
    void namesThePassThatChangesTheResult() {
        Comparison both = factorialWith(Opcode.IMUL, product -> product.setOperand(0, Literal.ofInt(1)));

        assertThat(both.agrees()).isFalse();
        assertThat(both.difference()).contains("returns 120", "returns 5", "meddle", "Factorial.of(I)I");
    }

    @Test
    void aPassThatMakesAnEndlessLoopDiffers() {
        Comparison both = factorialWith(Opcode.IADD, increment -> increment.setOperand(1, Literal.ofInt(0)));

        assertThat(both.difference()).contains("runs out of steps", "meddle");
        assertThat(both.stack().staticInstructions()).isEqualTo(20);
        assertThat(both.register().instructions()).isZero();
    }

    @Test
    void aPassThatThrowsDiffers() {
        Comparison both = factorialWith(Opcode.IMUL, product -> {
            throw new UnsupportedOperationException("not written yet");
        });

        assertThat(both.difference()).contains("not written yet", "meddle");
    }

    @Test
    void saysWhyNothingCanBeConcluded() {
        Guest endless = Guest.of(classes, "Endless").withLimits(1000, Duration.ofMinutes(1));

        assertThatIllegalStateException().isThrownBy(() -> endless.compare(O1)).withMessageContaining("out of steps");
        assertThatIllegalStateException()
                .isThrownBy(() -> Guest.of(classes, "Clock").compare(O1))
                .withMessageContaining("disagrees with itself");
        assertThatIllegalStateException()
                .isThrownBy(Guest.of(classes, "Idle")::runOnStack)
                .withMessageContaining("main");
        assertThatThrownBy(() -> Guest.of(classes, "Absent"))
                .isInstanceOf(BadInputException.class)
                .hasMessage("cannot find class Absent");
    }
}
