package dev.unstack.verifier.report;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.Difference;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.FrameSizes;
import dev.unstack.verifier.measure.Grouping;
import dev.unstack.verifier.measure.InitialiserShare;
import dev.unstack.verifier.measure.Measurement;
import dev.unstack.verifier.measure.MethodMeasurement;
import dev.unstack.verifier.measure.MethodSelector;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.PipelineStep;
import dev.unstack.verifier.measure.Timing;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.Tradeoff.MethodRow;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.files.Change;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A comparison as {@code --json} writes it. docs/command-line.md lists the keys. */
public final class ComparisonJson {
    private ComparisonJson() {}

    public static JsonObject of(ComparedProgram comparison, Provenance provenance) {
        JsonObject report = Json.newReport();
        report.addProperty("program", comparison.program().mainClass());
        report.addProperty("level", comparison.options().translation().label());
        report.addProperty("encoding", comparison.tradeoff().encoding().key());
        report.addProperty("notCounted", NotCounted.in(comparison));
        report.addProperty("jdk", comparison.program().executesJdk());
        MethodSelector within = comparison.options().counting().within();
        report.addProperty("within", within == null ? null : within.text());
        report.add("notices", new Gson().toJsonTree(Notices.of(comparison)));
        report.addProperty("verdict", comparison.judgement().verdict().toString());
        report.addProperty("reason", comparison.judgement().reason());
        Difference difference = comparison.judgement().difference();
        if (difference != null) {
            report.add("difference", difference(difference));
        }
        report.add("files", files(comparison.files()));
        JsonArray escapes = new JsonArray();
        comparison.escapes().stream()
                .sorted()
                .forEach(escape -> escapes.add(escape.name().toLowerCase(Locale.ROOT)));
        report.add("beyondView", escapes);
        if (comparison.diagnosis() != null) {
            report.add("diagnosis", new Gson().toJsonTree(comparison.diagnosis()));
        }
        Set<String> engines = new LinkedHashSet<>(List.of("stack", "register", "jit", "after"));
        comparison.options().hosts().forEach(host -> engines.add(host.key()));
        for (String engine : engines) {
            if (comparison.tradeoff().machines().contains(engine) || comparison.outcome(engine) != null) {
                report.add(engine, engine(comparison, engine));
            }
        }
        JsonObject machines = new JsonObject();
        comparison.tradeoff().machines().forEach(machine -> machines.add(machine, engine(comparison, machine)));
        report.add("machines", machines);
        if (!comparison.steps().isEmpty()) {
            report.add("byPass", steps(comparison.steps()));
        }
        for (Ranking ranking : Ranking.allOf(comparison)) {
            report.asMap()
                    .computeIfAbsent(ranking.kind().key, key -> new JsonObject())
                    .getAsJsonObject()
                    .add(ranking.machine(), new Gson().toJsonTree(ranking.counts()));
        }
        report.add("provenance", provenance.toJson(comparison));
        for (Grouping grouping : Grouping.values()) {
            report.add(grouping.key(), groups(grouping, comparison.tradeoff()));
        }
        report.add("byMethod", methods(comparison.tradeoff()));
        return report;
    }

    private static JsonArray files(List<Change> changes) {
        JsonArray array = new JsonArray();
        for (Change change : changes) {
            JsonObject json = new JsonObject();
            json.addProperty("path", Change.shown(change.path()).toString());
            json.addProperty("change", change.kind().name().toLowerCase(Locale.ROOT));
            array.add(json);
        }
        return array;
    }

    private static JsonObject difference(Difference difference) {
        JsonObject json = new JsonObject();
        json.addProperty("place", difference.place());
        Contender outlier = difference.standsAlone();
        if (outlier != null) {
            json.addProperty("standsAlone", outlier.key());
        }
        difference.values().forEach((engine, value) -> json.addProperty(engine.key(), value));
        return json;
    }

    private static JsonObject engine(ComparedProgram comparison, String engine) {
        JsonObject json = new JsonObject();
        Outcome outcome = comparison.outcome(engine);
        if (outcome != null) {
            json.addProperty("exitCode", outcome.exitStatus());
        }
        if (comparison.tradeoff().machines().contains(engine)) {
            Measurement measurement = comparison.tradeoff().on(engine);
            addFigures(json, measurement.total());
            json.add("frameSlots", frameSlots(measurement.frameSizes(), List.of(FrameSizes.Statistic.values())));
            json.add("classInitialisers", initialisers(measurement.initialisers()));
        }
        Timing timing = comparison.timings().get(engine);
        if (timing != null) {
            json.add("time", time(timing));
        }
        return json;
    }

    static JsonObject frameSlots(FrameSizes sizes, List<FrameSizes.Statistic> statistics) {
        JsonObject json = new JsonObject();
        statistics.forEach(statistic -> json.addProperty(statistic.key(), sizes.get(statistic)));
        json.add("distribution", new Gson().toJsonTree(sizes.distribution()));
        return json;
    }

    static JsonObject initialisers(InitialiserShare share) {
        JsonObject json = new JsonObject();
        for (InitialiserShare.Part part : InitialiserShare.Part.values()) {
            json.addProperty(part.key(), share.get(part));
        }
        return json;
    }

    private static JsonObject time(Timing timing) {
        JsonObject json = new JsonObject();
        json.addProperty("medianMs", timing.median());
        json.addProperty("fastestMs", timing.fastest());
        json.addProperty("slowestMs", timing.slowest());
        json.addProperty("rounds", timing.rounds());
        json.addProperty("freshVm", timing.freshVm());
        return json;
    }

    private static JsonArray steps(List<PipelineStep> steps) {
        JsonArray array = new JsonArray();
        for (PipelineStep step : steps) {
            JsonObject json = new JsonObject();
            json.addProperty("step", step.name());
            addFigures(json, step.figures());
            array.add(json);
        }
        return array;
    }

    private static JsonArray groups(Grouping grouping, Tradeoff tradeoff) {
        JsonArray array = new JsonArray();
        List<String> machines = tradeoff.machines();
        for (Grouping.Row row : grouping.rowsOf(tradeoff)) {
            JsonObject json = new JsonObject();
            json.addProperty(grouping.noun(), row.name());
            for (int i = 0; i < machines.size(); i++) {
                JsonObject figures = new JsonObject();
                addFigures(figures, row.figures().get(i));
                json.add(machines.get(i), figures);
            }
            array.add(json);
        }
        return array;
    }

    private static JsonArray methods(Tradeoff tradeoff) {
        JsonArray array = new JsonArray();
        for (MethodRow row : tradeoff.methods()) {
            JsonObject json = new JsonObject();
            json.addProperty("method", row.method().toString());
            tradeoff.machines().forEach(machine -> json.add(machine, method(row.on(machine))));
            array.add(json);
        }
        return array;
    }

    private static JsonObject method(MethodMeasurement method) {
        JsonObject json = new JsonObject();
        json.addProperty("calls", method.entries());
        json.addProperty("frameSlots", method.frameSize());
        addFigures(json, method.figures());
        return json;
    }

    private static void addFigures(JsonObject json, Figures figures) {
        JsonObject mix = new JsonObject();
        for (Metric metric : Metric.values()) {
            (metric.isMix() ? mix : json).addProperty(metric.key(), figures.get(metric));
        }
        json.add("mix", mix);
    }
}
