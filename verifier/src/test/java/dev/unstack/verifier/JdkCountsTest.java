package dev.unstack.verifier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdkCountsTest {
    /** Its code is {@code iload_0, iload_1, iadd, ireturn}. */
    private static final String SUM = "java.lang.Integer.sum(II)I";

    private static Classes classes;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        classes = Classes.open(Files.writeString(folder.resolve("Direct.java"), """
                import java.util.*;
                import java.util.concurrent.*;
                import java.util.function.*;
                import java.util.stream.*;
                class Direct { public static void main(String[] args) { Integer.sum(1, 2); Math.sin(1); } }
                class Referenced {
                    public static void main(String[] args) { BinaryOperator<Integer> f = Integer::sum; f.apply(1, 2); }
                }
                class Streamed {
                    public static void main(String[] args) { IntStream.of(2).reduce(1, Integer::sum); }
                }
                class Reflected {
                    public static void main(String[] args) throws Exception {
                        Integer.class.getMethod("sum", int.class, int.class).invoke(null, 1, 2);
                    }
                }
                class Pooled {
                    public static void main(String[] args) throws Exception {
                        ExecutorService pool = Executors.newSingleThreadExecutor();
                        var one = CompletableFuture.completedFuture(1);
                        one.thenCombineAsync(one, Integer::sum, pool).get();
                        pool.shutdown();
                    }
                }
                class Concatenated {
                    public static void main(String[] args) { String text = "<" + args.length + ">"; }
                }
                class Stuck {
                    public static void main(String[] args) {
                        ((Queue<?>) System.getProperties().get("locked")).removeIf(item -> { while (true) {} });
                    }
                }
                """));
    }

    @AfterAll
    static void close() {
        classes.close();
    }

    @Test
    void withoutTheJdkItsCallsAreCounted() {
        Counts counts = Guest.of(classes, "Direct").runOnStack().counts();
        assertThat(counts.hostCalls()).isEqualTo(2);
        assertThat(counts.byModule()).containsOnlyKeys("(unnamed)");
    }

    @Test
    void figuresSplitByModuleAndPackage() {
        Guest guest = Guest.of(classes, "Direct").withJdk();
        Counts stack = guest.runOnStack().counts();
        assertThat(stack.hostCalls()).isEqualTo(1);
        assertThat(stack.byModule()).containsOnlyKeys("(unnamed)", "java.base");
        assertThat(stack.byModule().get("java.base").instructions()).isEqualTo(4);
        assertThat(stack.byPackage().get("(unnamed)").instructions()).isEqualTo(8);
        Counts register = guest.runOnRegisters(TranslationOptions.at(Level.O1)).counts();
        assertThat(register.byPackage().get("java.lang").instructions()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Referenced", "Streamed", "Reflected", "Pooled"})
    void everyWayToAMethodStaysOnTheEngine(String program) {
        Map<String, Counts> methods =
                Guest.of(classes, program).withJdk().runOnStack().counts().byMethod();
        assertThat(methods.get(SUM).instructions()).isEqualTo(4);
        assertThat(methods.keySet()).noneMatch(name -> name.contains("$$"));
    }

    @Test
    void aConcatenationCountsTheHelpersThatItCalls() {
        Counts counts = Guest.of(classes, "Concatenated").withJdk().runOnStack().counts();
        assertThat(counts.byMethod()).containsKey("java.lang.StringConcatHelper.mix(JI)J");
    }

    @Test
    void aProgramThatIsStoppedLeavesTheJdksLocksFree() throws Exception {
        var queue = new ArrayBlockingQueue<>(1, false, List.of(1));
        System.getProperties().put("locked", queue);
        try {
            Guest guest = Guest.of(classes, "Stuck").withJdk().withLimits(1000, Duration.ofMinutes(1));
            assertThatIllegalStateException().isThrownBy(guest::runOnStack).withMessageContaining("out of steps");
            assertThat(CompletableFuture.supplyAsync(queue::size).get(1, TimeUnit.MINUTES))
                    .isEqualTo(1);
        } finally {
            System.getProperties().remove("locked");
        }
    }
}
