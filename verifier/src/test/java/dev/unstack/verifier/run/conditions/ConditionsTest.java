package dev.unstack.verifier.run.conditions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.agent.Agent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConditionsTest {
    private static final Conditions LEVELLED = new Conditions(Conditions.Kind.LEVELLED, true, Variation.NONE, 5_000, 0);

    @TempDir
    Path folder;

    static final class Curious {
        public static void main(String[] arguments) throws InterruptedException {
            System.out.println(System.currentTimeMillis());
            // It would never run out on the program's clock.
            new CountDownLatch(1).await(5, TimeUnit.MILLISECONDS);
            System.out.println(Instant.now());
            System.out.println(new Object().hashCode() + " " + String.class.hashCode());
            System.out.println(
                    new Random().nextLong() + " " + ThreadLocalRandom.current().nextLong());
            System.out.println(
                    Set.of(1, 2, 3, 4, 5, 6, 7) + " " + ProcessHandle.current().pid());
            System.out.println(new SecureRandom().nextLong());
        }
    }

    static final class Racing {
        public static void main(String[] arguments) throws InterruptedException {
            List<Thread> threads = new ArrayList<>();
            for (String name : List.of("a", "b")) {
                threads.add(new Thread() {
                    @Override
                    public void run() {
                        System.out.print(name);
                    }
                });
                threads.get(threads.size() - 1).start();
            }
            System.out.print("m");
            for (Thread thread : threads) {
                thread.join();
            }
            System.out.print(".");
        }
    }

    @Test
    void levelledRunsDifferOnlyInSecureRandomNumbers() throws Exception {
        List<String> first = outputOf(Curious.class, LEVELLED).lines().toList();
        List<String> second = outputOf(Curious.class, LEVELLED).lines().toList();

        assertThat(first).startsWith("5010", "1970-01-01T00:00:05.020Z", "1 1");
        assertThat(second.subList(0, 5)).isEqualTo(first.subList(0, 5));
        assertThat(second.get(5)).isNotEqualTo(first.get(5));
        assertThat(Conditions.noticed(folder.resolve("notes")))
                .contains(Cause.CLOCK, Cause.RANDOM, Cause.SET_ORDER, Cause.PROCESS_ID, Cause.SECURE_RANDOM)
                .doesNotContain(Cause.RACE, Cause.HEAP);
    }

    @Test
    void theTwoSchedulesAreOpposite() throws Exception {
        Duration patience = Duration.ofSeconds(30);

        assertThat(outputOf(Racing.class, LEVELLED.varied(Variation.NEW_THREADS_FIRST, patience)))
                .isEqualTo("abm.");
        assertThat(outputOf(Racing.class, LEVELLED.varied(Variation.NEW_THREADS_LAST, patience)))
                .isEqualTo("mba.");
        assertThat(Conditions.noticed(folder.resolve("notes"))).contains(Cause.RACE);
    }

    @Test
    void moreRoomStartsFromWhatTheUserGave() {
        assertThat(LEVELLED.varied(Variation.MORE_ROOM, Duration.ZERO)
                        .jvmOptions(List.of("-Xss1m", "-Xmx32M", "-Xss256k")))
                .contains("-Xss" + (4 << 20), "-Xmx" + (128 << 20));
    }

    @Test
    void naturalConditionsChangeNothing() {
        assertThat(Conditions.NATURAL.jvmOptions(List.of())).isEmpty();
        assertThat(Conditions.NATURAL.preparations(folder)).isEmpty();
        assertThat(Conditions.NATURAL.ignored()).isEmpty();
    }

    private String outputOf(Class<?> main, Conditions conditions) throws Exception {
        Path classes =
                Path.of(main.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(conditions.jvmOptions(List.of()));
        command.addAll(Agent.in(Files.createTempDirectory(folder, "agent"))
                .options(conditions.preparations(folder.resolve("notes"))));
        command.addAll(List.of("-cp", classes.toString(), main.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
