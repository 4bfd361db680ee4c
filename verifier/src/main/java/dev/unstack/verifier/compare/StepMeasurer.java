package dev.unstack.verifier.compare;

import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.passes.PassHistory;
import dev.unstack.verifier.compare.passes.PassHistory.Stage;
import dev.unstack.verifier.compare.passes.PassStudy;
import dev.unstack.verifier.compare.passes.StepsJob;
import dev.unstack.verifier.compare.passes.StepsJob.Step;
import dev.unstack.verifier.measure.MethodMeasurement;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Runner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/**
 * Runs a program on the register VM at {@code -O0}, at {@code -O1}, and with the pipeline cut off after each pass. Most
 * of a short run is the start of its JVM, so the runs share one for each core.
 */
final class StepMeasurer {
    private static final int MOST_METHODS = 100;

    /** The instructions of all watched methods together, as each is printed after every pass. */
    private static final int MOST_INSTRUCTIONS = 12_000;

    private final Runner runner;
    private final OwnEngine register;
    private final Outcome whole;
    private final boolean isRepeatable;
    private final Limits limits;
    private final List<OwnEngine> steps = new ArrayList<>();
    private final Map<Integer, Step> measured = new HashMap<>();
    private final List<PassHistory> histories = new CopyOnWriteArrayList<>();

    /**
     * Prepares the runs.
     *
     * @param register the counted engine with the whole pipeline
     * @param whole what that has done
     * @param isRepeatable whether the program prints the same in every run
     */
    StepMeasurer(Runner runner, OwnEngine register, Outcome whole, boolean isRepeatable, Limits limits) {
        this.isRepeatable = isRepeatable;
        this.runner = runner;
        this.register = register.listingCode(false);
        this.whole = whole;
        this.limits = limits;
        TranslationOptions pipeline = register.pipeline();
        steps.add(this.register.withPipeline(TranslationOptions.at(Level.O0)));
        if (pipeline.level() != Level.O0 || !pipeline.passes().isEmpty()) {
            steps.add(this.register.withPipeline(TranslationOptions.at(Level.O1)));
        }
        for (int length = 1; length <= pipeline.passes().size(); length++) {
            steps.add(this.register.withPasses(pipeline.passes().subList(0, length)));
        }
    }

    /** Gives {@link PassStudy#NONE} if a run does not come to its end. */
    PassStudy measure(boolean wantsHistories) {
        int last = steps.size() - 1;
        List<MethodId> watched = wantsHistories && last > 1 ? busiestMethods() : List.of();
        // The whole pipeline has its figures already, and runs again only to be watched.
        List<Integer> wanted =
                IntStream.range(0, watched.isEmpty() ? last : last + 1).boxed().toList();
        int jvms = Math.max(1, runner.lanes() - 1);
        if (wanted.size() > jvms || !watched.isEmpty()) {
            List<List<Integer>> shares = IntStream.range(0, Math.min(jvms, wanted.size()))
                    .mapToObj(jvm ->
                            wanted.stream().filter(step -> step % jvms == jvm).toList())
                    .toList();
            SideBySide.map(shares, jvms, share -> runTogether(share, watched)).forEach(measured::putAll);
        }
        return measureApart();
    }

    /** Gives a JVM of its own to each step that has no figures yet. */
    PassStudy measureApart() {
        List<Integer> missing = IntStream.range(0, steps.size() - 1)
                .filter(step -> !measured.containsKey(step))
                .boxed()
                .toList();
        SideBySide.map(missing, runner.lanes(), this::runAlone).forEach(measured::putAll);
        boolean allEnd =
                measured.values().stream().allMatch(step -> step.outcome().isComplete());
        return allEnd
                ? new PassStudy(
                        figures(), histories.stream().map(this::withCounts).toList())
                : PassStudy.NONE;
    }

    private List<MethodId> busiestMethods() {
        List<MethodId> busiest = new ArrayList<>();
        int room = MOST_INSTRUCTIONS;
        for (MethodMeasurement method : whole.measurement().methods().stream()
                .filter(each -> each.entries() > 0)
                .sorted(Comparator.comparingLong(
                        each -> -Arrays.stream(each.executions()).sum()))
                .toList()) {
            if (busiest.size() < MOST_METHODS && method.executions().length <= room) {
                busiest.add(method.method());
                room -= method.executions().length;
            }
        }
        return busiest;
    }

    /** A run that goes otherwise than the first may have met what an earlier one left in the JVM, and is dropped. */
    private Map<Integer, Step> runTogether(List<Integer> share, List<MethodId> watched) {
        Map<Integer, Step> sound = new HashMap<>();
        StepsJob job = new StepsJob(register, share.stream().map(steps::get).toList(), watched, limits);
        runner.perform(
                        job,
                        limits.withTime(limits.time().multipliedBy(share.size() + 1))
                                .time())
                .ifPresent(result -> {
                    histories.addAll(result.histories());
                    for (int index = 0; index < share.size(); index++) {
                        Step run = result.steps().get(index);
                        if (isRepeatable
                                ? run.outcome().agreesWith(whole)
                                : run.outcome().endsLike(whole)) {
                            sound.put(share.get(index), run);
                        }
                    }
                });
        return sound;
    }

    private Map<Integer, Step> runAlone(int step) {
        Outcome outcome = runner.run(steps.get(step), limits);
        return Map.of(step, Step.of(outcome, Map.of()));
    }

    private List<PipelineStep> figures() {
        List<PipelineStep> figures = new ArrayList<>();
        for (OwnEngine step : steps) {
            List<String> passes = step.passNames();
            Step run = figures.size() == steps.size() - 1 ? null : measured.get(figures.size());
            figures.add(new PipelineStep(
                    passes.isEmpty() ? step.pipeline().level().flag() : passes.get(passes.size() - 1),
                    run == null ? whole.measurement().total() : run.figures()));
        }
        return figures;
    }

    /** The first stage of a history is step 1: {@code -O1} is the pipeline without any pass. */
    private PassHistory withCounts(PassHistory history) {
        List<Stage> stages = new ArrayList<>();
        for (Stage stage : history.stages()) {
            Step run = measured.get(stages.size() + 1);
            stages.add(new Stage(
                    stage.pass(),
                    stage.lines(),
                    run == null ? null : run.executed().get(history.method().toString())));
        }
        return new PassHistory(history.method(), history.lines(), stages);
    }
}
