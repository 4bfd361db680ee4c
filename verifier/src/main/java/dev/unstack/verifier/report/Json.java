package dev.unstack.verifier.report;

import com.google.gson.JsonObject;

/** What all JSON reports share. */
public final class Json {
    /** The version of every JSON report. */
    public static final int FORMAT = 1;

    private Json() {}

    /** A report with nothing in it yet but its format version. */
    public static JsonObject newReport() {
        JsonObject report = new JsonObject();
        report.addProperty("format", FORMAT);
        return report;
    }
}
