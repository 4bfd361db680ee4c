package dev.unstack.regvm.execute;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.Run;
import dev.unstack.translator.classfile.ClassSource;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program inside another's process ends as JLS 12.8 and {@link Runtime} say, and takes only itself along. */
@Timeout(120)
class SharedProcessTest {
    private static final ClassSource CLASSES = Run.compile("""
            import java.lang.invoke.*;
            import java.util.*;
            import java.util.concurrent.*;
            import java.util.function.*;

            class Exits {
                public static void main(String[] args) throws Throwable {
                    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
                    try {
                        switch (args[0]) {
                            case "call" -> System.exit(3);
                            case "reference" -> OptionalInt.of(3).ifPresent(Runtime.getRuntime()::exit);
                            case "reflection" -> System.class.getMethod("exit", int.class).invoke(null, 3);
                            case "handle" -> MethodHandles.lookup()
                                    .bind(Runtime.getRuntime(), "exit", MethodType.methodType(void.class, int.class))
                                    .invoke(3);
                            case "pool" -> CompletableFuture.completedFuture(3).thenAcceptAsync(
                                    status -> System.exit(status), Executors.newSingleThreadExecutor()).get();
                            default -> Runtime.getRuntime().halt(4);
                        }
                    } finally {
                        System.out.println("finally");
                    }
                }
            }
            class Relay {
                static void pass(int left) {
                    if (left == 0) System.out.println("done");
                    else new Thread(() -> pass(left - 1)).start();
                }
                public static void main(String[] args) {
                    pass(300);
                    throw new IllegalStateException("the others go on");
                }
            }
            class Daemon {
                public static void main(String[] args) {
                    var thread = new Thread(() -> { while (true) {} }, "spins for ever");
                    thread.setDaemon(true);
                    thread.start();
                    java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
                }
            }
            class Redirects {
                public static void main(String[] args) {
                    Optional.of(System.err).ifPresent(System::setOut);
                    System.out.println("moved");
                }
            }
            class Endless {
                public static void main(String[] args) {
                    try { while (true) {} } catch (Throwable e) { System.out.println("caught"); }
                }
            }
            """);

    @ParameterizedTest
    @ValueSource(strings = {"call", "reference", "reflection", "handle", "pool"})
    void anExitByAnyRouteRunsTheHooksAndNoFinallyBlock(String route) {
        Run run = Run.of(CLASSES, "Exits", route);
        assertThat(run.exit().status()).isEqualTo(3);
        assertThat(run.out()).containsExactly("hook");
    }

    @Test
    void aHaltRunsNoHook() {
        Run run = Run.of(CLASSES, "Exits", "halt");
        assertThat(run.exit().status()).isEqualTo(4);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void theProgramLastsWhileEachThreadStartsTheNext() {
        Run run = Run.of(CLASSES, "Relay");
        assertThat(run.out()).containsExactly("done");
        assertThat(run.exit().status()).isEqualTo(1);
        assertThat(run.err())
                .startsWith("Exception in thread \"main\" java.lang.IllegalStateException: the others go on");
    }

    @Test
    void aDaemonKeepsNothingWaitingAndEndsWithItsVm() throws InterruptedException {
        assertThat(Run.of(CLASSES, "Daemon").exit()).isEqualTo(new Exit(Exit.Ending.FINISHED, 0, null, null));
        while (Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("spins for ever"))) {
            Thread.sleep(5);
        }
    }

    @Test
    void theStreamsAreTheProgramsOwn() {
        PrintStream ours = System.out;
        assertThat(Run.of(CLASSES, "Redirects").err()).containsExactly("moved");
        assertThat(System.out).isSameAs(ours);
    }

    @Test
    void noHandlerSeesTheStepLimit() {
        Run run = Run.of(Run.interpreter(), VmOptions.of(CLASSES).withStepLimit(10_000), "Endless");
        assertThat(run.exit().ending()).isEqualTo(Exit.Ending.STEP_LIMIT);
        assertThat(run.out()).isEmpty();
    }
}
