package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.fuzz.reduce.Step.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Lists the steps that can be taken in a program, the largest first. */
final class Steps {
    /** A handler has a span past all code, so it is removed before a cut can change its index. */
    private static final int FIRST_HANDLER = 1 << 20;

    /** In a program of more instructions, only statements and larger parts are cut. */
    private static final int MOST_FOR_FINE_CUTS = 3_000;

    private static final int GAIN_OF_A_DECLARATION = 12;

    private final Draft program;
    private final Reducer.Goal goal;
    private final boolean cutsFinely;
    private final List<Step> steps = new ArrayList<>();
    private final HashBag<String> keys = new HashBag<>();

    private Steps(Draft program, Reducer.Goal goal) {
        this.program = program;
        this.goal = goal;
        this.cutsFinely = program.classes().instructionCount() <= MOST_FOR_FINE_CUTS;
    }

    static List<Step> in(Draft program, Reducer.Goal goal) {
        Steps all = new Steps(program, goal);
        all.addDeclarations();
        all.addMethods();
        all.steps.sort(Comparator.comparingInt(Step::gain).reversed());
        return all.steps;
    }

    private void addDeclarations() {
        addInHalves(Uses.unreachableClasses(program.classes(), goal.mainClass()).stream()
                .map(name -> new Step(name, 1 + Weight.of(program.parsed(name)), List.of(), List.of(), List.of(name)))
                .toList());
        addInHalves(Removal.allIn(program, goal.mainClass()).stream()
                .map(removal -> Step.of(removal.name(), GAIN_OF_A_DECLARATION, List.of(), List.of(removal.edit())))
                .toList());
    }

    /** All the steps as one, each half as one, and so on down to each alone. */
    private void addInHalves(List<Step> some) {
        if (some.size() <= 1) {
            steps.addAll(some);
            return;
        }
        steps.add(Step.all(some));
        addInHalves(some.subList(0, some.size() / 2));
        addInHalves(some.subList(some.size() / 2, some.size()));
    }

    private void addMethods() {
        List<Step> idle = new ArrayList<>();
        List<Step> running = new ArrayList<>();
        for (MethodId method : program.methods().stream().filter(goal::mayEdit).toList()) {
            MethodNode node = program.method(method);
            if (!Bodies.isEmpty(node)) {
                (goal.mayRun(method) ? running : idle)
                        .add(Step.of(
                                "empty " + method,
                                Weight.of(Bodies.instructions(node)),
                                List.of(Span.whole(method)),
                                List.of(Edit.ofMethod(method, Bodies::empty))));
            }
            if (cutsFinely || goal.mayRun(method)) {
                MethodCode.of(program, method).ifPresent(code -> addCode(method, code));
            }
            if (cutsFinely) {
                addCalls(method);
            }
        }
        addInHalves(idle);
        addInHalves(running);
    }

    private void addCode(MethodId method, MethodCode code) {
        List<Integer> starts = code.statementStarts();
        for (int count = Math.max(1, starts.size() / 2); count > 0; count = MethodCode.nextShorterRun(count)) {
            for (int last = starts.size() - 1; last > 0; last -= count > MethodCode.LONGEST_SLIDING_RUN ? count : 1) {
                int from = starts.get(Math.max(0, last - count));
                if (last == starts.size() - 1) {
                    add("return", method, code, from, code.size(), List.of(node -> MethodCode.returnAt(node, from)));
                }
                if (!cutsFinely || starts.get(last) - from > MethodCode.LONGEST_FINE_CUT) {
                    add("cut", method, code, from, starts.get(last), code.cuts(from, starts.get(last)));
                }
            }
        }
        if (cutsFinely) {
            addFineCuts(method, code);
        }
    }

    private void addFineCuts(MethodId method, MethodCode code) {
        for (int end = 0; end < code.size(); end++) {
            int index = end;
            add("force", method, code, index, index + 1, code.forcedBranches(index));
            if (code.isCopy(index)) {
                add(
                        "forward",
                        method,
                        code,
                        index - 1,
                        index + 1,
                        List.of(node -> MethodCode.forwardStore(node, index)));
            }
            for (int from = Math.max(0, end - MethodCode.LONGEST_FINE_CUT); from < end; from++) {
                add("cut", method, code, from, end, code.cuts(from, end));
            }
        }
        for (int index = 0; index < program.method(method).tryCatchBlocks.size(); index++) {
            int handler = index;
            steps.add(Step.of(
                    "handler " + index + " of " + method,
                    2 * GAIN_OF_A_DECLARATION,
                    List.of(new Span(method, FIRST_HANDLER + index, FIRST_HANDLER + index + 1)),
                    List.of(Edit.ofMethod(method, node -> node.tryCatchBlocks.remove(handler)))));
        }
        steps.add(Step.of(
                "monitors of " + method,
                GAIN_OF_A_DECLARATION,
                List.of(Span.whole(method)),
                List.of(Edit.ofMethod(method, MethodCode::removeMonitors))));
    }

    /** A step is known by the opcodes that it removes. Of several ways, each later one is less likely to be needed. */
    private void add(String kind, MethodId method, MethodCode code, int from, int to, List<Consumer<MethodNode>> ways) {
        if (ways.isEmpty()) {
            return;
        }
        List<AbstractInsnNode> removed = code.instructions().subList(from, to);
        String key = kind + " "
                + removed.stream().map(AbstractInsnNode::getOpcode).toList().hashCode() + " " + method;
        int occurrence = keys.addOccurrences(key, 1);
        for (int way = 0; way < ways.size(); way++) {
            steps.add(Step.of(
                    key + " " + occurrence + " " + way,
                    Weight.of(removed) / (way == 0 ? 1 : 3),
                    List.of(new Span(method, from, to)),
                    List.of(Edit.ofMethod(method, ways.get(way)))));
        }
    }

    private void addCalls(MethodId callee) {
        List<MethodId> callers = program.callersOf(callee);
        List<Span> spans = Stream.concat(callers.stream(), Stream.of(callee))
                .map(Span::whole)
                .toList();
        if (callers.size() == 1 && goal.mayEdit(callers.get(0))) {
            Inlining.of(program, callee, callers.get(0))
                    .ifPresent(
                            edits -> steps.add(Step.of("inline " + callee, 2 * GAIN_OF_A_DECLARATION, spans, edits)));
        }
        for (Signatures.Shortening shorter : new Signatures(program, callee, goal::mayEdit).shortenings()) {
            String key = callee + " to " + shorter.method();
            steps.add(Step.of(key + keys.addOccurrences(key, 1), 2, spans, shorter.edits()));
        }
    }
}
