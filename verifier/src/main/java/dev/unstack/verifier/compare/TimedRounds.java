package dev.unstack.verifier.compare;

import dev.unstack.regvm.execute.Halt;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.run.Entry;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/**
 * Takes warmed-up times by calling {@code main} again and again in one VM. A program that exits, throws, changes
 * files, or prints something else when it is called again gets a fresh VM for each round instead.
 */
final class TimedRounds {
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration MEASURED = Duration.ofSeconds(2);
    private static final int WARM_UP_ROUNDS = 2;
    private static final int MEASURED_ROUNDS = 5;

    /** The latest rounds are the warmest, and a short program has millions. */
    private static final int ROUNDS_KEPT = 10_000;

    private final InProcess runner;
    private final OwnEngine engine;
    private final Entry.Main entry;
    private final byte[] input;
    private final CRC32 printed = new CRC32();
    private final PrintStream output =
            new PrintStream(new CheckedOutputStream(OutputStream.nullOutputStream(), printed));

    TimedRounds(InProcess runner, OwnEngine engine) {
        this.runner = runner;
        this.engine = engine;
        this.entry = (Entry.Main) runner.entry();
        try (InputStream in = runner.input().get()) {
            this.input = in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** How long all the rounds may take, if one may take this long. */
    static Duration allowance(Duration oneRound) {
        return oneRound.plus(WARM_UP).plus(MEASURED).multipliedBy(2L * (1 + WARM_UP_ROUNDS + MEASURED_ROUNDS));
    }

    Timing take() {
        Outcome first = inFreshVm(vm -> vm.runMain(entry.className(), entry.arguments()));
        long expected = printed.getValue();
        List<Double> times = new CopyOnWriteArrayList<>();
        if (first.files().changes().isEmpty()) {
            inFreshVm(vm -> vm.runAsMain(() ->
                    mainOf(vm).ifPresent(main -> times.addAll(warmUpAndMeasure(() -> again(vm, main, expected))))));
        }
        return times.isEmpty() ? new Timing(warmUpAndMeasure(this::freshRound), true) : new Timing(times, false);
    }

    private static List<Double> warmUpAndMeasure(Supplier<OptionalDouble> round) {
        return repeat(round, WARM_UP, WARM_UP_ROUNDS).isEmpty() ? List.of() : repeat(round, MEASURED, MEASURED_ROUNDS);
    }

    /** The time of each round, or nothing if one of them fails. */
    private static List<Double> repeat(Supplier<OptionalDouble> round, Duration duration, int leastRounds) {
        Deque<Double> times = new ArrayDeque<>();
        long start = System.nanoTime();
        while (times.size() < leastRounds || System.nanoTime() - start < duration.toNanos()) {
            OptionalDouble time = round.get();
            if (time.isEmpty()) {
                return List.of();
            }
            if (times.size() == ROUNDS_KEPT) {
                times.removeFirst();
            }
            times.addLast(time.getAsDouble());
        }
        return List.copyOf(times);
    }

    private OptionalDouble again(VirtualMachine vm, Method main, long expected) {
        printed.reset();
        vm.process().setIn(new ByteArrayInputStream(input));
        Object arguments = entry.arguments().toArray(new String[0]);
        long start = System.nanoTime();
        try {
            main.invoke(null, arguments);
        } catch (ReflectiveOperationException | LinkageError | Halt notRepeatable) {
            return OptionalDouble.empty();
        }
        OptionalDouble time = millisecondsSince(start);
        return printed.getValue() == expected ? time : OptionalDouble.empty();
    }

    private OptionalDouble freshRound() {
        Outcome round = inFreshVm(vm -> vm.runMain(entry.className(), entry.arguments()));
        return OptionalDouble.of(round.time().toNanos() / 1e6);
    }

    /** Gives the work a VM and a view of the files of its own. The outcome has only the time and the files. */
    private Outcome inFreshVm(Consumer<VirtualMachine> work) {
        return runner.isolation().runHere(engine, List.of(), () -> {
            long start = System.nanoTime();
            try (VirtualMachine vm = newVm()) {
                work.accept(vm);
                return Outcome.returned(null).taking(Duration.ofNanos(System.nanoTime() - start));
            }
        });
    }

    private static OptionalDouble millisecondsSince(long start) {
        return OptionalDouble.of((System.nanoTime() - start) / 1e6);
    }

    private VirtualMachine newVm() {
        return new VirtualMachine(
                runner.vmOptions()
                        .withStreams(new ByteArrayInputStream(input), output, output)
                        .withUntrustedCode(engine.pipeline().checksEachPass()),
                engine.newEngine());
    }

    private Optional<Method> mainOf(VirtualMachine vm) {
        try {
            Method main = vm.load(entry.className()).type().getMethod("main", String[].class);
            main.setAccessible(true);
            return Optional.of(main);
        } catch (NoSuchMethodException hasAnotherKindOfMain) {
            return Optional.empty();
        }
    }
}
