package dev.unstack.verifier.report;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.BytecodeText;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.TranslationException;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.text.IrPrinter;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.measure.Tradeoff.MethodRow;
import dev.unstack.verifier.measure.trace.CodeListing;
import dev.unstack.verifier.measure.trace.CodeListing.Position;
import dev.unstack.verifier.report.ReportData.Listing;
import dev.unstack.verifier.report.ReportData.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lists methods as source, bytecode, SSA and register code. The register code of a busy method is the one that ran. All
 * else is translated again.
 */
final class Listings {
    /** A string, which is kept; or else a package, or a descriptor with the colon or space before it. */
    private static final Pattern DETAIL = Pattern.compile("(\"(?:\\\\.|[^\"\\\\])*+\")"
            + "|\\b(?:[\\w$]++/)++"
            + "|:?\\((?:\\[*+(?:[BCDFIJSZ]|L[^;]++;))*+\\)\\[*+(?:[BCDFIJSZV]|L[^;]++;)"
            + "|:\\[*+(?:[BCDFIJSZ]\\b|L[^;]++;)");

    private final ClassHierarchy classes;
    private final Translator translator;
    private final Sources sources;
    private final Map<MethodId, CodeListing> executed = new HashMap<>();

    Listings(ClassHierarchy classes, TranslationOptions options, Sources sources, List<CodeListing> busiest) {
        this.classes = classes;
        this.translator = new Translator(options, classes);
        this.sources = sources;
        busiest.forEach(code -> executed.putIfAbsent(code.method(), code));
    }

    /** Null for a method that is not on the class path, because the program defined its class as it ran. */
    @Nullable
    Listing of(MethodRow pair) {
        MethodId name = pair.method();
        ClassFile owner = classes.find(name.owner());
        MethodInfo method = owner == null ? null : owner.method(name.name(), name.descriptor());
        if (method == null || method.code() == null) {
            return null;
        }
        List<Row> source = sources.rowsOf(method);
        List<Row> bytecode = bytecode(method, pair.stack().executions());
        try {
            CodeListing code = Objects.requireNonNullElseGet(
                    executed.get(name), () -> CodeListing.uncounted(name, translator.translate(method)));
            List<Row> registers = registers(code);
            return new Listing(
                    source,
                    bytecode,
                    ssa(method),
                    registers,
                    ControlFlow.of(code, pair.register().entries()));
        } catch (TranslationException failure) {
            return new Listing(source, bytecode, List.of(), List.of(), null); // the verdict gives the reason
        }
    }

    private static List<Row> bytecode(MethodInfo method, long[] executions) {
        Bytecode code = method.requireCode();
        List<Row> rows = new ArrayList<>();
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            Origin origin = new Origin(method, offset, code.lineAt(offset), null);
            Long count = offset < executions.length ? executions[offset] : null;
            rows.add(row(offset, BytecodeText.instruction(method, offset), Position.of(origin), count));
        }
        for (Bytecode.Handler handler : code.handlers()) {
            String caught = Objects.requireNonNullElse(handler.catchType(), "any");
            rows.add(Row.remark("on " + caught + " in " + handler.start() + ".." + (handler.end() - 1) + " -> "
                    + handler.target()));
        }
        return rows;
    }

    private List<Row> ssa(MethodInfo method) {
        Function function = translator.lift(method);
        translator.optimise(function);
        List<Row> rows = new ArrayList<>();
        for (IrPrinter.Line line : IrPrinter.lines(function)) {
            String text = line.text().replaceFirst("^ +", "  ");
            Origin origin = line.origin();
            rows.add(origin == null ? Row.remark(text) : row(null, text, Position.of(origin), null));
        }
        return rows;
    }

    private static List<Row> registers(CodeListing code) {
        List<Row> rows = new ArrayList<>();
        for (CodeListing.Line line : code.lines()) {
            rows.add(row(rows.size(), line.text(), line.position(), line.count()));
        }
        code.handlers().forEach(handler -> rows.add(Row.remark(handler.text())));
        return rows;
    }

    /** Code without its packages and descriptors. */
    static String briefly(String text) {
        return DETAIL.matcher(text).replaceAll("$1");
    }

    private static Row row(@Nullable Integer at, String text, Position position, @Nullable Long count) {
        String brief = briefly(text);
        return new Row(
                at,
                text,
                brief.equals(text) ? null : brief,
                position.offset(),
                position.line(),
                count,
                position.inlinedFrom());
    }
}
