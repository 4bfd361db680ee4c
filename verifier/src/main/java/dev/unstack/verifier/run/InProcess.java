package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.translator.classfile.ClassSource;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program inside this process, each time in a VM or a loader of its own. Threads may share it.
 *
 * @param program the options that it was launched with, if it has any
 * @param input opens its standard input afresh
 * @param ignored regular expressions for what is blanked in its output
 * @param realJvm who runs it on a real JVM; or null for this JVM, which needs the process to run a {@code main}
 * @param hasProcess whether this process does nothing else, so that a run may borrow its streams and properties
 * @param executesJdk whether our interpreters execute the JDK's code too, where there is no program to say so
 */
public record InProcess(
        ClassSource classes,
        Entry entry,
        @Nullable Program program,
        Supplier<InputStream> input,
        List<String> ignored,
        Probe probe,
        @Nullable Runner realJvm,
        boolean hasProcess,
        Isolation isolation,
        boolean executesJdk)
        implements Runner {
    public static InProcess of(ClassSource classes, Entry entry) {
        return new InProcess(
                classes,
                entry,
                null,
                InputStream::nullInputStream,
                List.of(),
                Probe.NONE,
                null,
                false,
                Isolation.NONE,
                false);
    }

    /** The same program with other code. */
    public InProcess withClasses(ClassSource others) {
        return new InProcess(
                others, entry, program, input, ignored, probe, realJvm, hasProcess, isolation, executesJdk);
    }

    public InProcess withInput(byte[] bytes) {
        return new InProcess(
                classes,
                entry,
                program,
                () -> new ByteArrayInputStream(bytes),
                ignored,
                probe,
                realJvm,
                hasProcess,
                isolation,
                executesJdk);
    }

    public InProcess withJdk() {
        return new InProcess(classes, entry, program, input, ignored, probe, realJvm, hasProcess, isolation, true);
    }

    public InProcess watchedBy(Probe watcher) {
        return new InProcess(
                classes, entry, program, input, ignored, watcher, realJvm, hasProcess, isolation, executesJdk);
    }

    public InProcess withRealJvm(Runner runner) {
        return new InProcess(
                classes, entry, program, input, ignored, probe, runner, hasProcess, isolation, executesJdk);
    }

    public InProcess isolatedBy(Isolation other) {
        return new InProcess(classes, entry, program, input, ignored, probe, realJvm, hasProcess, other, executesJdk);
    }

    @Override
    public Outcome run(Contender contender, Limits limits) {
        if (contender instanceof HostJvm && realJvm != null) {
            return realJvm.run(contender, limits);
        }
        return isolation.runHere(contender, ignored, () -> runHere(contender, limits));
    }

    private Outcome runHere(Contender contender, Limits limits) {
        long start = System.nanoTime();
        Outcome outcome = contender instanceof OwnEngine engine
                ? new EmbeddedRun(this, engine, limits).run()
                : entry instanceof Entry.Call call
                        ? HostCall.make(classes, call, limits.time())
                        : HostMain.run(Objects.requireNonNull(program), ignored, limits.time());
        return outcome.taking(Duration.ofNanos(System.nanoTime() - start));
    }

    @Override
    public Runner forRealJvm() {
        return realJvm == null ? this : realJvm;
    }

    @Override
    public <R> Optional<R> perform(Job<R> job, Duration time) {
        return Optional.of(job.perform(this));
    }

    /** The options of a VM for this program, but for its streams. */
    public VmOptions vmOptions() {
        return program == null ? VmOptions.of(classes).withJdk(executesJdk) : program.vmOptions(classes);
    }
}
