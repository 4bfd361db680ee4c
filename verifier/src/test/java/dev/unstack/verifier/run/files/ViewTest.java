package dev.unstack.verifier.run.files;

import static dev.unstack.verifier.run.files.Change.Kind.CHANGED;
import static dev.unstack.verifier.run.files.Change.Kind.CREATED;
import static dev.unstack.verifier.run.files.Change.Kind.FOLDER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.unstack.verifier.run.agent.Agent;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("try") // a visit is only closed
class ViewTest {
    private Path scratch;
    private Path work;
    private Path ledger;

    @BeforeEach
    void makeFolders(@TempDir Path base) throws IOException {
        scratch = Files.createDirectory(base.resolve("scratch"));
        work = Files.createDirectory(base.resolve("work")).toRealPath();
        ledger = Files.writeString(work.resolve("ledger.txt"), "first\n");
    }

    @Test
    void aJvmInAViewBehavesAsOnTheRealFilesAndChangesNone() throws Exception {
        try (View view = View.create(scratch, false)) {
            String output = outputOf("everyday", optionsFor(view));

            assertThat(work.toFile().list()).containsExactly("ledger.txt");
            assertThat(view.changes())
                    .containsExactly(
                            new Change(work.resolve("from the hook"), FOLDER, ""),
                            new Change(work.resolve("out put"), FOLDER, ""));
            assertThat(view.escapes()).isEmpty();
            assertThat(output).isEqualTo(outputOf("everyday", List.of()));
        }
    }

    @Test
    void theChangesOfAJvmThatHaltsCanBeReadAndCommitted() throws Exception {
        try (View view = View.create(scratch, false)) {
            outputOf("halts", optionsFor(view));

            assertThat(view.changes()).extracting(Change::path, Change::kind).containsExactly(tuple(ledger, CHANGED));
            assertThat(view.contentOf(view.changes().get(0))).hasContent("first\nmore\n");
            assertThat(ledger).hasContent("first\n");
            view.commit();
            assertThat(ledger).hasContent("first\nmore\n");
        }
        assertThat(scratch.toFile().list()).containsExactly("unstack-agent.jar");
    }

    @Test
    void aChildProcessFindsTheFilesThatItsCommandNames() throws Exception {
        try (View view = View.create(scratch, false)) {
            assertThat(outputOf("children", optionsFor(view)))
                    .isEqualTo("written in the view\nfirst\nwritten in the view\n");
            assertThat(ledger).hasContent("first\n");
            assertThat(view.hasHeld()).isFalse();
        }
    }

    @Test
    void escapesWorkAndAreNoted() throws Exception {
        try (View view = View.create(scratch, false)) {
            assertThat(outputOf("escapes", optionsFor(view)).lines())
                    .containsExactly("0", "true", "true", "true", "loaded");
            assertThat(view.escapes()).containsExactly(Escape.values());
            assertThat(view.hasHeld()).isTrue();
        }
    }

    @Test
    void aConfinedRunIsRefusedEveryEscape() throws Exception {
        try (View view = View.create(scratch, true)) {
            assertThat(outputOf("escapes", optionsFor(view)).lines())
                    .containsExactly(
                            "IOException",
                            "SocketException",
                            "SocketException",
                            "UnknownHostException",
                            "UnsatisfiedLinkError");
        }
    }

    @Test
    void runsThatEscapeTakeTurns() throws Exception {
        try (View first = View.create(scratch, false);
                View second = View.create(scratch, false)) {
            Process holder = start("holds", optionsFor(first));
            assertThat(holder.inputReader().readLine()).isEqualTo("my turn");
            Process waiter = start("holds", optionsFor(second));
            while (waiter.isAlive() && waiter.getInputStream().available() == 0 && !second.isWaitingForItsTurn()) {
                Thread.sleep(10);
            }
            assertThat(waiter.getInputStream().available()).isZero();

            holder.getOutputStream().close();
            waiter.getOutputStream().close();
            assertThat(waiter.inputReader().readLine()).isEqualTo("my turn");
            assertThat(List.of(holder.waitFor(), waiter.waitFor())).containsOnly(0);
        }
    }

    @Test
    void aVisitCoversItsThreadsAndTasksButNotTheHosts() throws Exception {
        var pool = new ForkJoinPool(1);
        var hosts = new Thread(() -> work.resolve("host").toFile().mkdir());
        try (View view = View.create(scratch, false)) {
            try (View.Visit visit = view.enter()) {
                var own = new Thread(() -> work.resolve("thread").toFile().mkdir());
                for (Thread thread : List.of(own, hosts)) {
                    thread.start();
                    thread.join();
                }
                CompletableFuture.runAsync(() -> work.resolve("task").toFile().mkdir(), pool)
                        .get();
                ledger.toFile().deleteOnExit();
            }
            CompletableFuture.runAsync(
                            () -> work.resolve("host's task").toFile().mkdir(), pool)
                    .get();

            assertThat(work.toFile().list()).containsExactlyInAnyOrder("ledger.txt", "host", "host's task");
            assertThat(view.changes())
                    .extracting(change -> change.path().getFileName() + " " + change.kind())
                    .containsExactly("ledger.txt DELETED", "task FOLDER", "thread FOLDER");
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void aThreadThatOutlivesItsViewChangesNothing() throws Exception {
        Thread stray;
        try (View view = View.create(scratch, false);
                View.Visit visit = view.enter()) {
            stray = new Thread(() -> ledger.toFile().delete());
        }
        stray.setUncaughtExceptionHandler((thread, e) -> {});
        stray.start();
        stray.join();

        assertThat(ledger).hasContent("first\n");
    }

    @Test
    void whatOthersDoToNamesThatARunHasOnlyListedIsNotUndone() throws Exception {
        Path folder = Files.createDirectory(work.resolve("folder"));
        Path link = Files.createSymbolicLink(work.resolve("link"), ledger);
        try (View view = View.create(scratch, false)) {
            try (View.Visit visit = view.enter()) {
                Files.createFile(work.resolve("own"));
                assertThat(work.toFile().list()).hasSize(4);
            }
            for (Path path : List.of(folder, link, ledger)) {
                Files.delete(path);
            }
            Files.createFile(work.resolve("another's"));

            assertThat(view.changes()).extracting(Change::path).containsExactly(work.resolve("own"));
            view.commit();
            assertThat(work.toFile().list()).containsExactlyInAnyOrder("own", "another's");
        }
    }

    /** A worker whose threads have no view of their own. */
    static final class Sealed {
        public static void main(String[] arguments) throws Exception {
            Path scratch = Path.of(arguments[0]).getParent();
            View.sealProcess(scratch);
            var early = new Thread(null, new File("made by a stray")::mkdir, "stray", 0, false);
            View.at(Path.of(arguments[0])).enter().close();
            early.start();
            Files.writeString(Path.of("made after the visit"), "");
            Files.writeString(scratch.resolve("result"), "reached");
        }
    }

    @Test
    void noThreadOfASealedProcessReachesTheRealFiles() throws Exception {
        try (View view = View.create(scratch, true)) {
            String classPath = System.getProperty("java.class.path");
            Process worker = java(List.of(
                    "-cp", classPath, Sealed.class.getName(), view.folder().toString()));

            assertThat(outputOf(worker)).isEmpty();
            assertThat(work.toFile().list()).containsExactly("ledger.txt");
            assertThat(view.changes()).extracting(Change::kind).containsExactly(CREATED, FOLDER);
            assertThat(scratch.resolve("result")).hasContent("reached");
        }
    }

    @Test
    void aViewThatCannotWriteSaysSoInPlaceOfAnOutcome() throws Exception {
        try (View view = View.create(scratch, false)) {
            Files.createSymbolicLink(view.folder().resolve("journal"), Path.of("/dev/full"));
            try (View.Visit visit = view.enter()) {
                assertThatThrownBy(() -> Files.delete(ledger)).isInstanceOf(IOException.class);
            }
            Files.delete(view.folder().resolve("journal"));

            assertThatThrownBy(view::changes).isInstanceOf(ViewFailure.class).hasMessageContaining(scratch.toString());
            assertThat(ledger).exists();
        }
    }

    private List<String> optionsFor(View view) throws IOException {
        return Agent.in(scratch).options(List.of(view.request()));
    }

    private String outputOf(String program, List<String> options) throws Exception {
        return outputOf(start(program, options));
    }

    private static String outputOf(Process process) throws Exception {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private Process start(String program, List<String> options) throws Exception {
        Path classes = Path.of(FilePrograms.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> words = new ArrayList<>(options);
        words.addAll(List.of("--enable-native-access=ALL-UNNAMED", "-cp", classes.toString()));
        words.addAll(List.of(FilePrograms.class.getName(), program));
        return java(words);
    }

    private Process java(List<String> words) throws IOException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(words);
        return new ProcessBuilder(command)
                .directory(work.toFile())
                .redirectErrorStream(true)
                .start();
    }
}
