package dev.unstack.verifier.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.HostJvm;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Processes;
import dev.unstack.verifier.run.Program;
import dev.unstack.verifier.run.StandardInput;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real programs that print what no specification fixes. */
@Tag("slow")
class CausesTest {
    @ParameterizedTest
    @CsvSource({
        "clock, AGREE, clock",
        "introspection, AGREE, identity",
        "depth, INCONCLUSIVE, stack",
        "heap, INCONCLUSIVE, heap",
        "weakReference, INCONCLUSIVE, collector",
        "race, INCONCLUSIVE, race",
        "timeout, INCONCLUSIVE, clock",
        "secret, INCONCLUSIVE, random",
        "fault, DIFFER, java stands alone"
    })
    void theVerdictNamesTheCause(String method, Verdict verdict, String word) throws Exception {
        Path classes = Path.of(Curious.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Program program = Program.of(List.of(classes), Curious.class.getName(), method).withJavaOptions(List.of("-Xmx64m"));
        List<Contender> contenders = List.of(
                OwnEngine.STACK,
                OwnEngine.register(TranslationOptions.at(Level.O1)),
                new HostJvm(HostJvm.current().java(), List.of("-DisJava=true")));
        try (Processes processes = new Processes(StandardInput.empty(), List.of(), List.of())) {
            Judgement judgement = Judge.judge(processes.runnerOf(program), contenders, Limits.NONE);

            assertThat(judgement.verdict()).as("%s: %s", judgement.reason(), judgement.difference()).isEqualTo(verdict);
            assertThat(judgement.reason()).contains(word);
        }
    }

    static final class Curious {
        private static final boolean IS_JAVA = Boolean.getBoolean("isJava");
        private static int count;

        public static void main(String[] arguments) throws Exception {
            System.out.println(Curious.class.getDeclaredMethod(arguments[0]).invoke(null));
        }

        static Object clock() throws InterruptedException {
            long start = System.currentTimeMillis();
            try {
                Thread.currentThread().interrupt();
                Thread.sleep(1);
            } catch (InterruptedException e) {
                e.printStackTrace();
            }
            while (System.currentTimeMillis() < start + 3000) {
                Thread.sleep(500);
            }
            return List.of(System.nanoTime(), new Date(), LocalTime.now(), UUID.randomUUID(), Math.random());
        }

        static Object introspection() throws IllegalAccessException {
            Runnable lambda = () -> {};
            try {
                MethodHandles.lookup().defineHiddenClass(new byte[] {1, 2, 3}, false);
            } catch (ClassFormatError e) {
                System.out.println(e.getMessage());
            }
            return List.of(
                    new Object(),
                    lambda,
                    Arrays.toString(Curious.class.getDeclaredMethods()),
                    Set.of(1, 2, 3, 4, 5),
                    Curious.class.getClassLoader(),
                    new Thread().getId(),
                    Thread.getAllStackTraces().size(),
                    Thread.activeCount(),
                    Runtime.getRuntime().freeMemory(),
                    ProcessHandle.current().pid());
        }

        static int depth() {
            try {
                return 1 + depth();
            } catch (StackOverflowError e) {
                return 0;
            }
        }

        static int heap() {
            List<byte[]> held = new ArrayList<>();
            try {
                while (true) {
                    held.add(new byte[1 << 16]);
                }
            } catch (OutOfMemoryError e) {
                return held.size();
            }
        }

        static boolean weakReference() {
            Object local = new Object();
            WeakReference<Object> reference = new WeakReference<>(local);
            System.gc();
            return reference.get() == null;
        }

        /** The faster side wins every time, and which that is depends on the JVM. */
        static int race() throws InterruptedException {
            Thread other = new Thread(() -> count = work(IS_JAVA) + 1);
            other.start();
            count = work(!IS_JAVA) + 2;
            other.join();
            return count;
        }

        /** The pool's thread is running before the race starts, so no order of starting threads changes it. */
        static boolean timeout() throws Exception {
            ExecutorService pool = Executors.newSingleThreadExecutor();
            pool.submit(() -> 0).get();
            pool.execute(() -> work(!IS_JAVA));
            pool.shutdown();
            return pool.awaitTermination(300, TimeUnit.MILLISECONDS);
        }

        /** Takes a second or no time, in a way that no variation stretches. */
        private static synchronized int work(boolean isSlow) {
            try {
                Curious.class.wait(isSlow ? 1000 : 1);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            return 0;
        }

        static long secret() {
            return new SecureRandom().nextLong();
        }

        static long fault() throws Exception {
            ExecutorService pool = Executors.newFixedThreadPool(2);
            System.out.println(System.nanoTime() + " " + new Object() + pool.submit(() -> IS_JAVA).get());
            pool.shutdown();
            return secret();
        }
    }
}
