package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import java.util.List;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Type;

/** Code that leaves the operand stack as it found it. Each statement has a source line of its own. */
final class Statements {
    private static final int DEEPEST_NESTING = 4;

    private final Body body;
    private int remaining;
    private int nesting;

    Statements(Body body) {
        this.body = body;
    }

    /** Generates about this many statements, nested ones included. */
    void fill(int count) {
        remaining = count;
        while (remaining > 0) {
            one();
        }
    }

    boolean hasRoom() {
        return remaining > 0 && nesting < DEEPEST_NESTING;
    }

    /** Generates an expression with no statement inside it. */
    void without(Runnable expression) {
        nesting += DEEPEST_NESTING;
        expression.run();
        nesting -= DEEPEST_NESTING;
    }

    /** One to three statements in a scope of their own. */
    void block(Body.Context context) {
        body.within(context, () -> {
            if (body.choices.percent(20)) {
                declareLocal();
            }
            int count = body.choices.among(1, 1, 2, 2, 3);
            do {
                one();
            } while (--count > 0 && remaining > 0);
        });
    }

    void block() {
        block(body.context());
    }

    void declareLocal() {
        Type type = body.isKernel() ? body.numericType() : body.program.anyType(body.choices);
        body.expressions.push(type, body.choices.below(2) + (Types.isReference(type) ? 1 : 0));
        body.define(type, true);
    }

    void one() {
        boolean mayNest = hasRoom();
        remaining--;
        nesting++;
        body.startLine();
        if (body.isKernel()) {
            body.within(body.context(), () -> new Computations(body).any(mayNest));
        } else {
            body.within(body.context(), mayNest && body.choices.percent(50) ? this::compound : this::simple);
        }
        nesting--;
    }

    private void compound() {
        Branches branches = new Branches(body);
        Loops loops = new Loops(body);
        Handlers handlers = new Handlers(body);
        Type type = body.program.anyType(body.choices);
        boolean stackIsEmpty = body.context().stackIsEmpty();
        body.choices.oneOf(
                option(2, () -> twice(type)),
                option(body.places.inHeap(type), 5, () -> body.places.revisit(type)),
                option(body.has(Feature.BRANCHES), 5, branches::ifElse),
                option(body.has(Feature.SWITCHES), 3, branches::switchOnInt),
                option(body.has(Feature.ENUMS) && body.owner.type().equals(Types.MAIN), 6, branches::switchOnEnum),
                option(body.has(Feature.LOOPS) && loops.fit(), 7, loops::counted),
                option(body.has(Feature.LOOPS) && loops.fit(), 1, loops::countdown),
                option(
                        body.has(Feature.LOOPS) && loops.fit() && Types.isArray(type),
                        10,
                        () -> new ArrayLoops(body, type).visit()),
                option(body.has(Feature.IRREDUCIBLE_LOOPS) && loops.fit(), 4, loops::tangle),
                option(body.has(Feature.HANDLERS) && stackIsEmpty, 6, handlers::any),
                option(body.has(Feature.MONITORS) && stackIsEmpty, 4, new Monitors(body)::synchronizedBlock),
                option(body.has(Feature.SUBROUTINES) && body.context().mayReturn(), 4, branches::subroutine));
    }

    private void simple() {
        Type type = body.program.anyType(body.choices);
        MutableList<Local> sameType = body.places.assignableLocals(type);
        List<Local> ints = body.places.assignableLocals(Type.INT_TYPE);
        LibraryCalls library = new LibraryCalls(body);
        Hazards hazards = new Hazards(body);
        Guards guards = new Guards(body);
        Traffic traffic = new Traffic(body);
        Branches branches = new Branches(body);
        body.choices.oneOf(
                option(6, () -> show(type)),
                option(1, () -> evaluateAndDiscard(type)),
                option(hazards.arePossible(), 8, hazards::any),
                option(body.has(Feature.HEAP_TRAFFIC) && traffic.isPossible(), 14, traffic::any),
                option(body.has(Feature.SWEEPS) ? 1 : 4, () -> new Computations(body).any(false)),
                option(body.places.exist(type), 10, () -> body.places.assign(type)),
                option(body.places.inHeap(type), 3, () -> body.places.writeHeap(type)),
                option(!ints.isEmpty(), 2, () -> increment(body.choices.among(ints))),
                option(sameType.size() > 1, 3, () -> rotate(sameType)),
                option(body.calls.arePossible(), 5, body.calls::callAny),
                option(body.has(Feature.BRANCHES) && guards.arePossible(), 2, guards::any),
                option(body.has(Feature.BRANCHES) && branches.canLeave(), 2, branches::leaveSometimes),
                option(body.context().isCaught(), 3, () -> new Handlers(body).throwSometimes()),
                option(body.has(Feature.SHUFFLES), 4, () -> new Shuffles(body).any()),
                option(body.has(Feature.LIBRARY_CALLS) && Types.isArray(type), 4, () -> library.copyElement(type)),
                option(
                        body.has(Feature.BROKEN_LINKS) && body.context().stackIsEmpty(),
                        4,
                        () -> new BrokenLinks(body).caught()),
                option(library.canLink(), 5, library::dynamicCall));
    }

    private void show(Type type) {
        body.expressions.push(type);
        body.observations.consume(type);
    }

    /** An unused result, whose computation may still throw or initialise a class. */
    private void evaluateAndDiscard(Type type) {
        body.expressions.push(type, body.choices.between(1, 2));
        body.define(type, false);
    }

    /** The same expression before and after a statement, or inside and after a branch. */
    private void twice(Type type) {
        Runnable shown = body.choices.repeatable(() -> without(() -> show(type)));
        if (body.has(Feature.BRANCHES) && body.choices.percent(30)) {
            new Branches(body).sometimes(shown);
        } else {
            shown.run();
            one();
        }
        shown.run();
    }

    private void increment(Local local) {
        body.code.iinc(local.slot(), body.choices.among(1, 1, -1, 2, 127, -128, 128, Short.MIN_VALUE));
    }

    /** Moves the values of two or three locals round, which in a loop makes the copies for its header a cycle. */
    private void rotate(MutableList<Local> candidates) {
        int count = body.choices.between(2, Math.min(3, candidates.size()));
        int first = body.choices.between(0, candidates.size() - count);
        MutableList<Local> ring = candidates.subList(first, first + count);
        if (body.isLikeJavac()) {
            body.load(ring.getLast());
            Local spare = body.define(ring.getLast().type(), false);
            for (int index = count - 1; index >= 0; index--) {
                body.load(index == 0 ? spare : ring.get(index - 1));
                body.store(ring.get(index));
            }
            return;
        }
        ring.each(body::load);
        for (int index = count - 1; index >= 0; index--) {
            body.store(ring.get((index + 1) % count));
        }
    }
}
