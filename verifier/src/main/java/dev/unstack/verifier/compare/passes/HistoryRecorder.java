package dev.unstack.verifier.compare.passes;

import dev.unstack.translator.code.PassListener;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.pass.Pass;
import dev.unstack.translator.text.IrPrinter;
import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.passes.PassHistory.Line;
import dev.unstack.verifier.compare.passes.PassHistory.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Notes the IR of some methods after each pass, while a VM translates them. */
final class HistoryRecorder implements PassListener {
    private static final String LIFTED = "as lifted";

    private static final String QUOTED = "\"(?:\\\\.|[^\"\\\\])*+\"";

    /** A value, a label, or a string that may look like either. Groups 2 and 4 are the numbers. */
    private static final Pattern NAME = Pattern.compile(
            "(%(?:(?:" + QUOTED + "|[\\w$]++)\\.)?)(\\d++)|(?<![\\w$/.])(b)(\\d++)(?![\\w$/.])|" + QUOTED);

    private static final class Draft {
        final Function function;
        final Map<Line, Integer> indexes = new LinkedHashMap<>();
        final List<Stage> stages = new ArrayList<>();
        List<Integer> latest = List.of();

        Draft(Function function) {
            this.function = function;
        }

        void add(String pass) {
            List<Integer> lines = new ArrayList<>();
            for (Line line : linesOf(function)) {
                lines.add(indexes.computeIfAbsent(line, unused -> indexes.size()));
            }
            stages.add(new Stage(pass, lines.equals(latest) ? null : lines, null));
            latest = lines;
        }
    }

    private final Set<MethodId> wanted;
    private final Map<MethodId, Draft> drafts = new HashMap<>();

    HistoryRecorder(Set<MethodId> wanted) {
        this.wanted = wanted;
    }

    @Override
    public synchronized void before(Function function, Pass pass, int index) {
        MethodId method = MethodId.of(function.method());
        if (index == 0 && wanted.contains(method) && !drafts.containsKey(method)) {
            Draft draft = new Draft(function);
            draft.add(LIFTED);
            drafts.put(method, draft);
        }
    }

    /** What a pass says that it has changed is not relied on, since it may be a student's. */
    @Override
    public synchronized void after(Function function, Pass pass, int index, boolean changed) {
        Draft draft = drafts.get(MethodId.of(function.method()));
        if (draft != null && draft.function.equals(function)) {
            draft.add(pass.name());
        }
    }

    synchronized List<PassHistory> histories() {
        return wanted.stream()
                .flatMap(method -> Stream.ofNullable(drafts.get(method)).map(draft -> historyOf(method, draft)))
                .toList();
    }

    private static PassHistory historyOf(MethodId method, Draft draft) {
        return new PassHistory(method, List.copyOf(draft.indexes.keySet()), draft.stages);
    }

    /** The printer numbers names in layout order, so that one new value would change every later line. Ids stay. */
    private static List<Line> linesOf(Function function) {
        List<Integer> blocks = new ArrayList<>();
        List<Integer> values = new ArrayList<>();
        for (Block block : function.blocks()) {
            blocks.add(block.id());
            block.parameters().forEach(parameter -> values.add(parameter.id()));
            for (Instruction instruction : block.instructions()) {
                if (instruction.hasResult()) {
                    values.add(instruction.id());
                }
            }
        }
        List<Line> lines = new ArrayList<>();
        for (IrPrinter.Line line : IrPrinter.lines(function)) {
            String text = NAME.matcher(line.text().replaceFirst("^ +", "  ")).replaceAll(name -> {
                int group = name.group(2) != null ? 2 : 4;
                List<Integer> ids = group == 2 ? values : blocks;
                int number = name.group(group) == null ? ids.size() : Integer.parseInt(name.group(group));
                return Matcher.quoteReplacement(
                        number < ids.size() ? name.group(group - 1) + ids.get(number) : name.group());
            });
            Origin origin = line.origin();
            lines.add(new Line(text, origin == null ? null : PassHistory.placeOf(origin)));
        }
        return lines;
    }
}
