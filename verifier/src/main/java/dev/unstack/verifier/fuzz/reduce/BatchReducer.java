package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Shrinks a program in few rounds of many candidates, for a test that is slow to start.
 *
 * <p>A round tries many steps, each alone. The next tries those that worked all together, and in smaller combinations
 * in case they clash. It does not wait for that answer: the same round tries new steps on the fullest combination.
 */
public final class BatchReducer {
    /** The steps of a round are spread over the program: at first, no more than this many overlap another. */
    private static final int MOST_OVERLAPS = 2;

    private static final int FEWEST_CANDIDATES = 8;
    private static final int MOST_LEFT_OUT = 6;

    private final Reducer.Goal goal;
    private final Set<String> refuted = new HashSet<>();
    private final List<Draft> combinations = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Draft> candidates = new ArrayList<>();
    private Draft best;

    /** What steps are taken in: the best program, or a combination that is hoped to hold. */
    private Draft base;

    private boolean hasImprovedSinceRetry;
    private boolean prunes = true;
    private boolean hasPrunedBase;

    /** Starts on an interesting program. The goal's test is a quick one, which every candidate has to pass first. */
    public BatchReducer(ClassFiles program, Reducer.Goal goal) {
        this.goal = goal;
        this.best = new Draft(program);
        this.base = best;
    }

    /** The smallest program that is known to be interesting. */
    public ClassFiles best() {
        return best.classes();
    }

    /** Adds to the first round a version that is likely to be interesting, and a better start. */
    public void suggest(ClassFiles version) {
        if (goal.holdsFor(version)) {
            base = best.becoming(version);
            combinations.add(base);
        }
    }

    /** The next round's candidates, the most promising first, of about this many bytes in all. None if it is done. */
    public List<ClassFiles> propose(int bytes) {
        candidates.clear();
        candidates.addAll(combinations);
        steps.clear();
        int count = Math.max(FEWEST_CANDIDATES, bytes / base.classes().byteCount());
        List<Step> all = Steps.in(base, goal);
        choose(all, count, MOST_OVERLAPS);
        choose(all, count, Integer.MAX_VALUE);
        if (candidates.isEmpty() && hasImprovedSinceRetry) {
            // What failed in a larger program may work in this one.
            hasImprovedSinceRetry = false;
            refuted.clear();
            choose(all, count, Integer.MAX_VALUE);
        }
        return candidates.stream().map(Draft::classes).toList();
    }

    private void choose(List<Step> all, int count, int mostOverlaps) {
        Set<String> chosen = steps.stream().map(Step::key).collect(Collectors.toSet());
        for (Step step : all) {
            if (steps.size() >= count || goal.isOutOfTime()) {
                return;
            } else if (refuted.contains(step.key())
                    || chosen.contains(step.key())
                    || steps.stream().filter(step::overlaps).count() > mostOverlaps) {
                continue;
            }
            Draft candidate = step.takenIn(base);
            if (candidate != null && isNew(candidate, candidates) && goal.holdsFor(candidate.classes())) {
                steps.add(step);
                candidates.add(candidate);
            } else {
                refuted.add(step.key());
            }
        }
    }

    private static boolean isNew(Draft candidate, List<Draft> others) {
        return others.stream().noneMatch(other -> other.classes().hasSameBytesAs(candidate.classes()));
    }

    /** Takes, by their indices, whether the candidates are interesting. Some may not have been tested. */
    public void learn(Map<Integer, Boolean> answers) {
        int firstStep = combinations.size();
        List<Step> working = new ArrayList<>();
        List<String> failing = new ArrayList<>();
        for (int index = 0; index < candidates.size(); index++) {
            boolean holds = answers.getOrDefault(index, false);
            boolean isBase = index == 0 && firstStep > 0;
            if (holds && (isBase || candidates.get(index).weight() < best.weight())) {
                best = candidates.get(index);
                hasImprovedSinceRetry = true;
            }
            if (index >= firstStep && holds) {
                working.add(steps.get(index - firstStep));
            } else if (index >= firstStep && (answers.containsKey(index) || answers.isEmpty())) {
                failing.add(steps.get(index - firstStep).key());
            }
        }
        boolean isBaseSound = firstStep == 0 || answers.getOrDefault(0, false);
        if (isBaseSound || !working.isEmpty()) {
            refuted.addAll(failing);
        } else if (hasPrunedBase && answers.getOrDefault(1, false)) {
            prunes = false;
        }
        combine(working);
    }

    private void combine(List<Step> working) {
        List<Step> apart = new ArrayList<>();
        Draft fullest = null;
        List<Draft> prefixes = new ArrayList<>();
        for (Step step : working.stream()
                .sorted(Comparator.comparingInt(Step::gain).reversed())
                .toList()) {
            if (apart.stream().noneMatch(step::overlaps)) {
                apart.add(step);
                Draft more = Step.all(apart).takenIn(base);
                if (more == null || !goal.holdsFor(more.classes())) {
                    apart.remove(apart.size() - 1);
                } else {
                    fullest = more;
                    prefixes.add(0, more);
                }
            }
        }
        combinations.clear();
        Draft start = fullest == null || fullest.weight() > best.weight() ? best : fullest;
        Draft pruned = prunes && !working.isEmpty() ? pruned(start) : start;
        hasPrunedBase = pruned.weight() < start.weight() && goal.holdsFor(pruned.classes());
        if (hasPrunedBase) {
            combinations.add(pruned);
        }
        if (hasPrunedBase || start.weight() < best.weight()) {
            combinations.add(start);
            addFallbacks(apart, prefixes);
        }
        base = combinations.isEmpty() ? best : combinations.get(0);
    }

    /** Two steps clash if each removes one of the two places that show a fault. */
    private void addFallbacks(List<Step> apart, List<Draft> prefixes) {
        List<Draft> fallbacks = new ArrayList<>();
        for (int index = 0; apart.size() > 2 && index < Math.min(apart.size(), MOST_LEFT_OUT); index++) {
            List<Step> others = new ArrayList<>(apart);
            others.remove(index);
            Optional.ofNullable(Step.all(others).takenIn(base))
                    .filter(draft -> goal.holdsFor(draft.classes()))
                    .ifPresent(fallbacks::add);
        }
        for (int index = 1; index < prefixes.size(); index += 1 + prefixes.size() / MOST_LEFT_OUT) {
            fallbacks.add(prefixes.get(index));
        }
        fallbacks.stream().filter(draft -> draft.weight() < best.weight()).forEach(combinations::add);
    }

    /** The program without all that only reflection could reach. */
    private Draft pruned(Draft program) {
        Draft fewer = program.without(Uses.unreachableClasses(program.classes(), goal.mainClass()));
        Draft leaner = fewer.edited(Removal.allIn(fewer, goal.mainClass()).stream()
                .filter(Removal::isPlain)
                .map(Removal::edit)
                .toList());
        return leaner == null ? fewer : pruned(leaner);
    }

    /** The program without some of its instructions, or null if it cannot do without them. */
    public static @Nullable ClassFiles without(Predicate<AbstractInsnNode> isUnwanted, ClassFiles program) {
        Draft draft = new Draft(program);
        List<Edit> edits = new ArrayList<>();
        for (MethodId method : draft.methods()) {
            MethodCode.of(draft, method).ifPresent(code -> {
                for (int index = code.size() - 2; index >= 0; index--) {
                    if (isUnwanted.test(code.instructions().get(index))) {
                        code.cuts(index, index + 1).stream()
                                .findFirst()
                                .ifPresent(cut -> edits.add(Edit.ofMethod(method, cut)));
                    }
                }
            });
        }
        Draft without = edits.isEmpty() ? null : draft.edited(edits, Integer.MAX_VALUE);
        return without == null ? null : without.classes();
    }
}
