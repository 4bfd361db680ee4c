package dev.unstack.verifier.compare.passes;

import dev.unstack.regvm.execute.Code;
import dev.unstack.regvm.execute.ExecutionCounts;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.run.InProcess;
import dev.unstack.verifier.run.Job;
import dev.unstack.verifier.run.Limits;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.OwnEngine;
import dev.unstack.verifier.run.Probe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs a program with several pipelines in one JVM, which is warm after the first.
 *
 * @param engine the one with the whole pipeline, in whose run the histories are recorded
 * @param steps counted engines, each with a part of that pipeline or all of it
 * @param watched the methods whose histories are wanted
 */
public record StepsJob(OwnEngine engine, List<OwnEngine> steps, List<MethodId> watched, Limits limits)
        implements Job<StepsJob.Result> {
    /**
     * One run.
     *
     * @param outcome without its figures for each method, which are long
     * @param executed for each watched method, by its text, the instructions executed at each place in its code
     */
    public record Step(Outcome outcome, Figures figures, Map<String, Map<String, Long>> executed) {
        public static Step of(Outcome run, Map<String, Map<String, Long>> executed) {
            Outcome brief = new Outcome(
                    run.ending(),
                    run.detail(),
                    run.output(),
                    run.errors(),
                    run.time(),
                    Measurement.NONE,
                    List.of(),
                    run.noticed(),
                    run.files());
            return new Step(brief, run.measurement().total(), executed);
        }
    }

    public record Result(List<Step> steps, List<PassHistory> histories) {}

    @Override
    public Result perform(InProcess runner) {
        Set<MethodId> wanted = new LinkedHashSet<>(watched);
        HistoryRecorder recorder = new HistoryRecorder(wanted);
        List<Step> results = new ArrayList<>();
        for (OwnEngine step : steps) {
            Map<String, Map<String, Long>> executed = new HashMap<>();
            boolean isWhole = step.passNames().equals(engine.passNames());
            Probe probe = new Probe() {
                @Override
                public TranslationOptions configure(TranslationOptions pipeline) {
                    return isWhole ? pipeline.withListener(recorder) : pipeline;
                }

                @Override
                public void inspect(List<Code> methods) {
                    for (Code code : methods) {
                        MethodId method = MethodId.of(code.method.info());
                        if (wanted.contains(method) && code instanceof RegisterMethod registers) {
                            addCounts(registers, executed.computeIfAbsent(method.toString(), name -> new HashMap<>()));
                        }
                    }
                }
            };
            Outcome outcome = runner.watchedBy(probe).run(step, limits);
            results.add(Step.of(outcome, executed));
        }
        return new Result(results, recorder.histories());
    }

    private static void addCounts(RegisterMethod code, Map<String, Long> byPlace) {
        ExecutionCounts counts = code.counts();
        List<RegisterInstruction> instructions = code.registerCode().instructions();
        for (int index = 0; index < instructions.size(); index++) {
            if (counts.executed(index) > 0) {
                byPlace.merge(PassHistory.placeOf(instructions.get(index).origin()), counts.executed(index), Long::sum);
            }
        }
    }

    @Override
    public Class<Result> resultType() {
        return Result.class;
    }
}
