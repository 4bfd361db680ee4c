package dev.unstack.verifier.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.unstack.verifier.measure.FigureRow;
import dev.unstack.verifier.measure.trace.Step;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the page shows. It travels inside the page as JSON, in which a null component is left out.
 *
 * @param failure how the program ended, if the engines agree that it ended badly
 * @param findings sentences about a difference, the earliest cause first
 * @param divergence where the page opens, if the interpreters part
 * @param rankings tables of modules, packages, opcodes and sequences, each with its headings first
 * @param omissions sentences about what had to be left out
 */
record ReportData(
        int format,
        String program,
        String level,
        String verdict,
        String reason,
        @Nullable Failure failure,
        List<Finding> findings,
        @Nullable Place divergence,
        List<String> machines,
        List<FigureRow> figures,
        Map<FigureRow.Group, String> groupHeadings,
        String encoding,
        String notCounted,
        List<String> notices,
        List<List<List<String>>> rankings,
        List<Stage> pipeline,
        List<Method> methods,
        Recording recording,
        List<Printed> outcomes,
        List<String> omissions) {
    static final int FORMAT = 1;

    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();

    /** A part of the data as it stands in the page. Inside a script element, only a {@code <} can start markup. */
    static String toJson(Object part) {
        return GSON.toJson(part).replace("<", "\\u003c");
    }

    /** The bytes that a part of the data adds to the page. */
    static int sizeOf(Object part) {
        return toJson(part).getBytes(UTF_8).length;
    }

    /**
     * A sentence about a difference.
     *
     * @param values what each engine had at the place that it names
     * @param listings longer texts by their titles, which the reader can unfold
     */
    record Finding(String summary, Map<String, String> values, Map<String, String> listings) {}

    /** An exit status other than 0, with the report of the uncaught exception if that was the cause. */
    record Failure(int exitCode, @Nullable String exception) {}

    /** A bytecode of a method, and the stepper's moment there if it has one. */
    record Place(
            String method, int offset, int line, @Nullable Integer moment) {}

    /** The instructions executed when the pipeline stops after a step. */
    record Stage(String name, long instructions) {}

    /**
     * A row of the method table. The id is the full name, by which steps and places refer to it.
     *
     * @param others the executed instructions on each further machine
     */
    record Method(
            String id,
            String name,
            String parameters,
            String returns,
            Size stack,
            Size register,
            Map<String, Long> others,
            @Nullable Listing listing,
            @Nullable History history) {}

    /** A method's way through the passes. Each stage lists its lines by their indexes. */
    record History(List<IrLine> lines, List<IrStage> stages) {}

    /** Lines that stem from one bytecode have the same place. */
    record IrLine(String text, @Nullable Integer place) {}

    /**
     * A method after a pass.
     *
     * @param lines null if the pass changed none
     * @param executed the instructions executed in its code, if they were counted
     * @param savedAt by place, how many fewer those are than before the pass
     */
    record IrStage(
            String pass,
            @Nullable List<Integer> lines,
            @Nullable Long executed,
            Map<Integer, Long> savedAt) {}

    /** A method's figures on one machine. */
    record Size(long entries, long instructions, long codeBytes) {}

    /** A method in its four forms. The graph is null if it is too large to read. */
    record Listing(
            List<Row> source,
            List<Row> bytecode,
            List<Row> ssa,
            List<Row> registers,
            @Nullable Graph graph) {}

    /**
     * A line of a listing. Rows of different forms are counterparts if their offsets, or else their lines, are equal.
     *
     * @param at the number that it is listed under
     * @param brief the text without packages and descriptors, if that is shorter
     * @param offset the bytecode of this method that it stems from: the call, for an inlined instruction
     * @param count how often it ran
     */
    record Row(
            @Nullable Integer at,
            String text,
            @Nullable String brief,
            @Nullable Integer offset,
            @Nullable Integer line,
            @Nullable Long count,
            @Nullable String inlinedFrom) {
        /** A row that is not an instruction and has no counterpart. */
        static Row remark(String text) {
            return new Row(null, text, null, null, null, null, null);
        }
    }

    /** A control-flow graph. Block {@code i} holds the register instructions from bound {@code i} up to the next. */
    record Graph(long entries, List<Integer> bounds, List<Arrow> edges) {}

    /** An edge from one block to another. */
    record Arrow(int from, int to, String kind, List<String> labels) {}

    /** Steps of both machines, how many came before them, and the order in which the stepper plays them. */
    record Recording(
            long stackSkipped,
            long registerSkipped,
            List<Shown> stack,
            List<Shown> register,
            List<Timeline.Moment> moments) {}

    /** A {@link Step} as the stepper shows it. */
    record Shown(
            String thread,
            long frame,
            List<String> calls,
            String method,
            int pc,
            @Nullable Integer line,
            String instruction,
            @Nullable String event,
            @Nullable List<Step.Slot> locals,
            @Nullable List<Step.Slot> operands,
            @Nullable List<Step.Slot> registers,
            @Nullable List<Step.Slot> resumesWith) {}

    /** What one or more engines printed alike. */
    record Printed(String engines, int exitCode, String output, String error) {}
}
