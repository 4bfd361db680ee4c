package dev.unstack.verifier.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.measure.Metric;

/** A suite as {@code --json} writes it: each program's own report, and the means. */
public final class SuiteJson {
    private SuiteJson() {}

    public static JsonObject of(Suite suite, Provenance provenance) {
        JsonObject report = Json.newReport();
        report.addProperty("level", suite.level());
        report.addProperty("encoding", suite.options().counting().encoding().key());
        report.addProperty("notCounted", NotCounted.in(suite));
        report.addProperty("shard", suite.shard().toString());
        report.add("provenance", provenance.toJson());
        JsonObject means = new JsonObject();
        means.addProperty("programs", suite.rowsInMeans());
        for (Suite.Mean mean : Suite.Mean.values()) {
            means.add(mean.key, ratios(suite, mean));
        }
        report.add("means", means);
        JsonArray programs = new JsonArray();
        suite.rows().forEach(row -> programs.add(program(row)));
        report.add("programs", programs);
        return report;
    }

    private static JsonObject ratios(Suite suite, Suite.Mean mean) {
        JsonObject machines = new JsonObject();
        for (String machine : suite.machines()) {
            JsonObject ratios = new JsonObject();
            for (Metric metric : Suite.COMPARED) {
                suite.mean(mean, machine, metric).ifPresent(ratio -> ratios.addProperty(metric.key(), ratio));
            }
            machines.add(machine, ratios);
        }
        return machines;
    }

    private static JsonObject program(Suite.Row row) {
        JsonObject json = new JsonObject();
        json.addProperty("name", row.name());
        json.addProperty("verdict", row.verdict().toString());
        json.addProperty("reason", row.reason());
        json.addProperty("error", row.failure());
        json.addProperty("inMeans", row.isInMeans());
        ComparedProgram comparison = row.comparison();
        if (comparison != null) {
            ComparisonJson.of(comparison, row.provenance()).asMap().forEach(json::add);
        }
        return json;
    }
}
