package dev.unstack.verifier.tool;

import dev.unstack.verifier.run.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends programs through a tool many at a time, each in a package of its own, since a tool takes seconds to start. When
 * the tool crashes or hangs on a batch, the batch is divided until the program that does it is alone. Threads may share
 * this.
 */
public final class Batches {
    /** The detail of the failure of a tool that has used up its time. */
    public static final String HANG = "a hang";

    private static final Duration SPARE_TIME = Duration.ofSeconds(10);
    private static final int TIME_FACTOR = 10;

    /** Slower than any tool is expected to be, until one has been timed. */
    private static final long FIRST_NANOS_PER_BYTE = 10_000;

    private static final Pattern PACKAGE = Pattern.compile("(?<![a-zA-KM-Z\\d])p\\d{4,}(?!\\d)");

    private final Tool tool;
    private final @Nullable Duration givenTime;
    private final BooleanSupplier mustStop;
    private final Duration startTime;

    /** Failures whose text has named the program that causes them, and those whose text has misled. */
    private final Map<String, Boolean> namesItsCause = new ConcurrentHashMap<>();

    private volatile Map<String, byte[]> resources = Map.of();
    private volatile long nanosPerByte = FIRST_NANOS_PER_BYTE;

    /** Is shown each program as the tool has left it. The two versions can be run only until this returns. */
    @FunctionalInterface
    public interface Visitor {
        /** Returns whether to go on with the other programs. */
        boolean visit(int index, Versions versions);
    }

    /**
     * Tries the tool on a program that does nothing.
     *
     * @param mainClass the name of that program's only class
     * @param time the limit of one run of the tool, or null for ten times what it is seen to need
     * @throws BadInputException if the tool fails even on that
     */
    public Batches(Tool tool, String mainClass, @Nullable Duration time, BooleanSupplier mustStop) throws IOException {
        this.tool = tool;
        this.givenTime = time;
        this.mustStop = mustStop;
        this.startTime = ToolRun.requireWorks(tool, mainClass, time);
    }

    /** The package of a batch's program. Their order is that of their names. */
    public static String packageOf(int index) {
        return String.format(Locale.ROOT, "p%04d", index);
    }

    /** Puts these files, and no others, beside the classes of every jar from now on. */
    public void setResources(Map<String, byte[]> files) {
        resources = Map.copyOf(files);
    }

    /** Sends one program through the tool under its own names, and looks at the result. */
    public <R> R alone(Subject program, Launcher launcher, Function<Versions, R> look) {
        try (ToolRun run = runOn(List.of(program))) {
            return look.apply(run.versionsOf(program.mainClass(), launcher));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Visits each program, in no certain order. */
    public void visit(List<Subject> programs, Launcher launcher, Visitor visitor) {
        new Division(programs, launcher, visitor).run(List.of(indices(0, programs.size())), 1);
    }

    /** The same in fewer runs, where it does no harm if a program that crashes the tool takes its neighbours along. */
    public void visitRoughly(List<Subject> programs, Launcher launcher, Visitor visitor) {
        int quarter = Math.max(1, (programs.size() + 3) / 4);
        new Division(programs, launcher, visitor).run(List.of(indices(0, programs.size())), quarter);
    }

    /**
     * Visits programs of which many are likely to meet a failure, given by its detail. Unless it names its cause, the
     * batches start small, so that the first such program is found in few runs.
     */
    public void search(List<Subject> programs, Predicate<String> isLikely, Launcher launcher, Visitor visitor) {
        List<List<Integer>> groups = new ArrayList<>();
        boolean isNamed =
                namesItsCause.entrySet().stream().anyMatch(each -> each.getValue() && isLikely.test(each.getKey()));
        int size = isNamed ? programs.size() : 2;
        for (int from = 0; from < programs.size(); from += size, size *= 2) {
            groups.add(indices(from, Math.min(from + size, programs.size())));
        }
        new Division(programs, launcher, visitor).run(groups, 1);
    }

    private static List<Integer> indices(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    private ToolRun runOn(List<Subject> programs) throws IOException {
        Map<String, byte[]> files = new TreeMap<>(resources);
        programs.forEach(program -> files.putAll(Jars.filesOf(program.classes())));
        long bytes = programs.stream()
                .mapToLong(program -> program.classes().byteCount())
                .sum();
        Duration ample = startTime
                .plusNanos(bytes * nanosPerByte)
                .multipliedBy(TIME_FACTOR)
                .plus(SPARE_TIME);
        ToolRun run = ToolRun.on(files, tool, Objects.requireNonNullElse(givenTime, ample));
        if (run.failure() == null && programs.size() > 1) {
            nanosPerByte = run.time().toNanos() / bytes;
        }
        return run;
    }

    /** The groups of one batch that are still to go through the tool. */
    private final class Division {
        private final List<Subject> programs = new ArrayList<>();
        private final Launcher launcher;
        private final Visitor visitor;
        private final Deque<List<Integer>> pending = new ArrayDeque<>();

        /** The failure of the group that each program was taken from, because its text named that program. */
        private final Map<Integer, String> blamed = new HashMap<>();

        Division(List<Subject> given, Launcher launcher, Visitor visitor) {
            this.launcher = launcher;
            this.visitor = visitor;
            for (Subject program : given) {
                String home = packageOf(programs.size());
                programs.add(program.mainClass().startsWith(home + ".") ? program : program.movedTo(home));
            }
        }

        /** A group of up to the finest size is not divided, but fails as a whole. */
        void run(List<List<Integer>> groups, int finest) {
            groups.stream().filter(group -> !group.isEmpty()).forEach(pending::add);
            boolean goesOn = true;
            while (goesOn && !pending.isEmpty() && !mustStop.getAsBoolean()) {
                List<Integer> group = pending.pop();
                try (ToolRun run = runOn(group.stream().map(programs::get).toList())) {
                    Outcome failure = run.failure();
                    if (group.size() == 1 && blamed.containsKey(group.get(0))) {
                        String detail = blamed.get(group.get(0));
                        namesItsCause.merge(
                                detail, failure != null && failure.detail().equals(detail), Boolean::logicalAnd);
                    }
                    goesOn = (failure == null || group.size() <= finest)
                            ? show(group, run)
                            : divide(group, run, failure);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }

        /** Ctrl-C ends the tool too, which is no fault of its own. */
        private boolean show(List<Integer> group, ToolRun run) {
            return group.stream()
                    .allMatch(index -> !mustStop.getAsBoolean()
                            && visitor.visit(
                                    index, run.versionsOf(programs.get(index).mainClass(), launcher)));
        }

        private boolean divide(List<Integer> group, ToolRun run, Outcome failure) {
            Optional<Integer> suspect = ToolFailure.blamedBy(failure, PACKAGE)
                    .flatMap(name -> group.stream()
                            .filter(index -> packageOf(index).equals(name))
                            .findAny())
                    .filter(index -> namesItsCause.getOrDefault(failure.detail(), true));
            if (suspect.isEmpty()) {
                pending.push(group.subList(group.size() / 2, group.size()));
                pending.push(group.subList(0, group.size() / 2));
                return true;
            }
            pending.push(
                    group.stream().filter(index -> !index.equals(suspect.get())).toList());
            if (namesItsCause.containsKey(failure.detail())) {
                return show(List.of(suspect.get()), run);
            }
            blamed.put(suspect.get(), failure.detail());
            pending.push(List.of(suspect.get()));
            return true;
        }
    }
}
