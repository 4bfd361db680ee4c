package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.tree.MethodNode;

/** One round of shrinking the code of one method. It works backwards, so that uses go before their definitions. */
final class CodeReducer {
    private final Search search;
    private final MethodId method;
    private MethodCode code;

    private CodeReducer(Search search, MethodId method, MethodCode code) {
        this.search = search;
        this.method = method;
        this.code = code;
    }

    static void shrink(Search search, MethodId method) {
        MethodCode.of(search.draft(), method).ifPresent(code -> new CodeReducer(search, method, code).run());
    }

    private void run() {
        attempt(node -> {});
        attempt(MethodCode::removeMonitors);
        cutStatements();
        for (int index = search.method(method).tryCatchBlocks.size() - 1; index >= 0; index--) {
            int handler = index;
            attempt(node -> node.tryCatchBlocks.remove(handler));
        }
        for (int end = code.size() - 1; end >= 0 && !search.isOutOfTime(); end = Math.min(end, code.size()) - 1) {
            int index = end;
            if (!attemptAny(code.forcedBranches(index))
                    && !(code.isCopy(index) && attempt(node -> MethodCode.forwardStore(node, index)))) {
                cutShortRunsBefore(index);
            }
        }
    }

    private boolean attempt(Consumer<MethodNode> change) {
        boolean accepted = search.tryEdits(List.of(Edit.ofMethod(method, change), Edit.tidying(method)));
        if (accepted) {
            code = MethodCode.of(search.draft(), method).orElseThrow();
        }
        return accepted;
    }

    private boolean attemptAny(List<Consumer<MethodNode>> changes) {
        return changes.stream().anyMatch(this::attempt);
    }

    /** Cuts half of the statements, then a quarter, and so on. */
    private void cutStatements() {
        for (int count = code.statementStarts().size() / 2; count > 0; count = MethodCode.nextShorterRun(count)) {
            List<Integer> starts = code.statementStarts();
            for (int last = starts.size() - 1; last > 0 && !search.isOutOfTime(); ) {
                int first = Math.max(0, last - count);
                int from = starts.get(first);
                boolean isCut = attemptAny(code.cuts(from, starts.get(last)))
                        || (last == starts.size() - 1 && attempt(node -> MethodCode.returnAt(node, from)));
                starts = code.statementStarts();
                last = Math.min(isCut || count > MethodCode.LONGEST_SLIDING_RUN ? first : last - 1, starts.size() - 1);
            }
        }
    }

    private void cutShortRunsBefore(int end) {
        for (int from = Math.max(0, end - MethodCode.LONGEST_FINE_CUT); from < end; from++) {
            if (attemptAny(code.cuts(from, end))) {
                return;
            }
        }
    }
}
