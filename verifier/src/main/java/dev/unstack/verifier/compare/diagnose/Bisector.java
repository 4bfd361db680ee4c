package dev.unstack.verifier.compare.diagnose;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.PassFilter;
import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.text.IrPrinter;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the run of a pass that breaks a program, by two binary searches: for the fewest methods that must be optimised,
 * and then for the fewest passes that the last of them must go through.
 */
final class Bisector {
    private final TranslationOptions pipeline;
    private final Predicate<TranslationOptions> goesWrong;

    /** Takes a pipeline, and a test that runs the program under a variant of it. */
    Bisector(TranslationOptions pipeline, Predicate<TranslationOptions> goesWrong) {
        this.pipeline = pipeline;
        this.goesWrong = goesWrong;
    }

    /** Returns null if the program goes wrong without any pass, or does not go wrong with all of them. */
    @Nullable
    Culprit find() {
        MethodLog log = new MethodLog();
        if (pipeline.passes().isEmpty()
                || !goesWrong.test(pipeline.withListener(log))
                || goesWrong.test(pipeline.withFilter((method, pass) -> false))) {
            return null;
        }
        List<MethodId> methods = List.copyOf(log.methods);
        int allPasses = pipeline.passes().size();
        int methodCount = least(methods.size(), count -> goesWrong.test(optimising(methods, count, allPasses)));
        int passCount = least(allPasses, count -> goesWrong.test(optimising(methods, methodCount, count)));
        if (methodCount == 0) {
            return null;
        }
        Snapshots snapshots = new Snapshots(methods.get(methodCount - 1), passCount - 1);
        boolean isConfirmed =
                goesWrong.test(optimising(methods, methodCount, passCount).withListener(snapshots));
        return isConfirmed ? snapshots.culprit() : null;
    }

    /**
     * Takes a test that runs the program with some methods compiled, and finds the last of the fewest that must be.
     * Returns null if the program goes wrong with none compiled, or does not go wrong with all.
     */
    static @Nullable MethodId lastMethodNeeded(Predicate<Predicate<MethodInfo>> goesWrongCompiling) {
        Set<MethodId> offered = Collections.synchronizedSet(new LinkedHashSet<>());
        Predicate<MethodInfo> all = method -> {
            offered.add(MethodId.of(method));
            return true;
        };
        if (!goesWrongCompiling.test(all) || offered.isEmpty() || goesWrongCompiling.test(method -> false)) {
            return null;
        }
        List<MethodId> methods = List.copyOf(offered);
        int count = least(methods.size(), first -> {
            Set<MethodId> chosen = Set.copyOf(methods.subList(0, first));
            return goesWrongCompiling.test(method -> chosen.contains(MethodId.of(method)));
        });
        return methods.get(count - 1);
    }

    /** The least number that is enough, given that 0 is not and the highest is. */
    static int least(int highest, IntPredicate isEnough) {
        int tooFew = 0;
        int enough = highest;
        while (enough - tooFew > 1) {
            int middle = (tooFew + enough) >>> 1;
            if (isEnough.test(middle)) {
                enough = middle;
            } else {
                tooFew = middle;
            }
        }
        return enough;
    }

    /** Optimises only the first methods, and the last of those only with the first passes. */
    private TranslationOptions optimising(List<MethodId> methods, int methodCount, int passCount) {
        Set<MethodId> chosen = Set.copyOf(methods.subList(0, methodCount));
        PassFilter filter = (method, pass) -> {
            MethodId id = MethodId.of(method);
            return chosen.contains(id) && (pass < passCount || !id.equals(methods.get(methodCount - 1)));
        };
        return pipeline.withFilter(filter);
    }

    private static final class MethodLog implements PassListener {
        final Set<MethodId> methods = Collections.synchronizedSet(new LinkedHashSet<>());

        @Override
        public void before(Function function, Pass pass, int index) {
            methods.add(MethodId.of(function.method()));
        }
    }

    private final class Snapshots implements PassListener {
        private final MethodId method;
        private final int passIndex;
        private volatile @Nullable String before;
        private volatile @Nullable String after;
        private volatile @Nullable Function function;

        Snapshots(MethodId method, int passIndex) {
            this.method = method;
            this.passIndex = passIndex;
        }

        @Override
        public void before(Function function, Pass pass, int index) {
            if (index == passIndex && MethodId.of(function.method()).equals(method)) {
                this.function = function;
                before = IrPrinter.method(function, false);
            }
        }

        @Override
        public void after(Function function, Pass pass, int index, boolean changed) {
            if (index == passIndex && MethodId.of(function.method()).equals(method)) {
                after = IrPrinter.method(function, false);
            }
        }

        @Nullable
        Culprit culprit() {
            String found = before;
            String name = pipeline.passes().get(passIndex).name();
            return found == null
                    ? null
                    : new Culprit(method, name, passIndex, found, Objects.requireNonNullElseGet(after, this::wreck));
        }

        /** The IR as a pass has left it that threw, or whose work the checker refused. */
        private String wreck() {
            try {
                return IrPrinter.method(Objects.requireNonNull(function), false);
            } catch (RuntimeException unprintable) {
                return "(too damaged to print)";
            }
        }
    }
}
