package dev.unstack.verifier.compare.diagnose;

import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.encode.Encoding;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.tool.Liberties;
import dev.unstack.verifier.tool.Versions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Explains why two versions of a program differ, by running both again on the stack interpreter. */
final class VersionDiagnoser {
    /** A tool may add much code, which is no fault. */
    private static final int MORE_STEPS_AFTER = 20;

    private static final Pattern REFUSED_METHOD = Pattern.compile("Location:\\s+(\\S+)\\.([^.(\\s]+)(\\(\\S*) @");
    private static final Pattern LINKAGE_ERROR = Pattern.compile("java\\.lang\\.\\w+(?<!Assertion)Error");

    private final InProcess before;
    private final InProcess after;
    private final Search search;
    private final Hybrid hybrid;
    private final Liberties liberties;
    private final Outcome expected;
    private final Limits ample;

    /**
     * The search, as work for the process where the engines run the first version.
     *
     * @param refused the method that the real JVM's verifier names, if it does
     */
    private record Search(
            List<Path> beforePath,
            List<Path> afterPath,
            Limits limits,
            @Nullable MethodId refused) implements Job<Diagnosis> {
        @Override
        public OwnEngine engine() {
            return OwnEngine.STACK;
        }

        @Override
        public Diagnosis perform(InProcess runner) {
            try (ClassPath before = ClassPath.of(beforePath);
                    ClassPath after = ClassPath.of(afterPath)) {
                // A test's own classes lie behind both versions of a generated program.
                ClassSource withShared = name -> {
                    byte[] bytes = after.read(name);
                    return bytes != null || before.read(name) != null
                            ? bytes
                            : runner.classes().read(name);
                };
                return new VersionDiagnoser(runner, runner.program() == null ? withShared : after, this).explain();
            }
        }

        @Override
        public Class<Diagnosis> resultType() {
            return Diagnosis.class;
        }
    }

    private VersionDiagnoser(InProcess before, ClassSource afterClasses, Search search) {
        this.before = before;
        this.after = before.withClasses(afterClasses);
        this.search = search;
        this.hybrid = new Hybrid(before.classes(), afterClasses);
        this.liberties = new Liberties(search.beforePath(), search.afterPath());
        this.expected = before.run(OwnEngine.STACK.counted(Encoding.BYTES), search.limits());
        Limits usual = search.limits().ampleAfter(expected);
        this.ample = new Limits(
                usual.limitsSteps() ? usual.steps() * MORE_STEPS_AFTER : usual.steps(),
                usual.time().multipliedBy(Diagnoser.SLOWDOWN_WHEN_OBSERVED));
    }

    static Diagnosis diagnose(Versions versions, Outcome actual, Limits limits, Duration time) {
        if (versions.afterPath().isEmpty()) {
            return new Diagnosis(null, null, null, List.of());
        }
        Matcher location =
                REFUSED_METHOD.matcher(actual.errors().text() + actual.output().text());
        MethodId refused =
                location.find() ? new MethodId(location.group(1), location.group(2), location.group(3)) : null;
        return versions.perform(new Search(versions.beforePath(), versions.afterPath(), limits, refused), time)
                .orElse(Diagnosis.none("The search for the cause did not finish."));
    }

    private Diagnosis explain() {
        if (search.refused() != null) {
            return found(0, null, null, search.refused());
        }
        Outcome actual = runOn(after);
        if (actual.agreesWith(expected)) {
            return Diagnosis.none("The two versions agree on the stack interpreter, which is what the search watches.");
        }
        MethodId blamed = firstMethodThatSuffices(actual);
        EventRecorder old = record(before, EventRecorder.recording());
        List<EventLog> again = record(before, EventRecorder.recording()).traces();
        EventRecorder fresh = record(after, EventRecorder.recording());
        for (int thread = 0;
                thread
                        < Math.min(
                                Math.min(old.traces().size(), again.size()),
                                fresh.traces().size());
                thread++) {
            old.traces().get(thread).reconcileWith(again.get(thread));
            VersionAlignment.Parting parting = VersionAlignment.find(
                    new VersionAlignment.Side(old.traces().get(thread), old::siteOf),
                    new VersionAlignment.Side(fresh.traces().get(thread), fresh::siteOf));
            if (parting != null) {
                return found(
                        thread,
                        record(before, EventRecorder.seeking(thread, parting.before()))
                                .found(),
                        record(after, EventRecorder.seeking(thread, parting.after()))
                                .found(),
                        blamed);
            }
        }
        return blamed == null
                ? Diagnosis.none("No call, return, write or throw shows the cause, and no one method is at fault.")
                : found(0, null, null, blamed);
    }

    private Diagnosis found(int thread, @Nullable Event old, @Nullable Event fresh, @Nullable MethodId blamed) {
        MethodId method = blamed != null ? blamed : fresh != null ? fresh.method() : old != null ? old.method() : null;
        if (method == null) {
            return Diagnosis.none("The place where the two versions part does not show in every run.");
        }
        // What was inlined or renamed is listed under the name that each version gives it.
        MethodId inBefore = old != null && hybrid.codeBefore(method) == null ? old.method() : method;
        Change change = new Change(thread, old, fresh, inBefore, hybrid.codeBefore(inBefore), hybrid.codeAfter(method));
        return new Diagnosis(null, null, null, List.of(), change);
    }

    /** Gives the first version more and more of the second's methods, until it goes wrong. Null if they do not mix. */
    private @Nullable MethodId firstMethodThatSuffices(Outcome actual) {
        List<MethodId> ran = List.copyOf(expected.measurement().names());
        List<MethodId> changed = ran.stream().filter(hybrid::isChanged).toList();
        boolean mixes = ran.stream()
                .map(MethodId::owner)
                .distinct()
                .noneMatch(owner -> after.classes().read(owner) == null
                        ? !liberties.keepsClassNames()
                        : hybrid.replacesState(owner));
        IntPredicate goesWrong = count -> {
            Outcome mixed = runOn(before.withClasses(hybrid.with(Set.copyOf(changed.subList(0, count)))));
            return !mixed.agreesWith(expected) && (failsToLink(actual) || !failsToLink(mixed));
        };
        if (!mixes || changed.isEmpty() || goesWrong.test(0) || !goesWrong.test(changed.size())) {
            return null;
        }
        return changed.get(Bisector.least(changed.size(), goesWrong) - 1);
    }

    private static boolean failsToLink(Outcome outcome) {
        return LINKAGE_ERROR
                .matcher(outcome.detail()
                        + outcome.errors().text()
                        + outcome.output().text())
                .find();
    }

    private Outcome runOn(InProcess version) {
        return liberties.restate(expected, version.run(OwnEngine.STACK, ample));
    }

    private EventRecorder record(InProcess version, EventRecorder recorder) {
        version.watchedBy(recorder.blurring(Liberties::withoutDetails)).run(OwnEngine.STACK, ample);
        return recorder;
    }
}
