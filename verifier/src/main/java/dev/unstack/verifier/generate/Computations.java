package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import java.util.List;
import org.objectweb.asm.Type;

/** The statements of a {@linkplain Kernels kernel}: each is food for one class of optimisation. */
final class Computations {
    private final Body body;

    Computations(Body body) {
        this.body = body;
    }

    void any(boolean mayNest) {
        Hazards hazards = new Hazards(body);
        body.choices.oneOf(
                option(16, () -> statement(mayNest)),
                option(hazards.arePossible(), 1, hazards::any),
                option(
                        hazards.arePossible() && !body.context().isCaught(),
                        2,
                        () -> new Handlers(body).attempt(() -> statement(mayNest), new Constant(Type.INT_TYPE, 1))));
    }

    private void statement(boolean mayNest) {
        Loops loops = new Loops(body);
        Branches branches = new Branches(body);
        Traffic traffic = new Traffic(body);
        // Each call of a hot method is repeated thousands of times, so its loops do not nest.
        boolean mayLoop = body.has(Feature.LOOPS)
                && loops.fit()
                && !(body.isHot() && body.context().repeats() > 1);
        List<Type> arrays = body.program.referenceTypes().select(Types::isArrayOfNumbers);
        List<Local> assignable = body.places.assignableLocals(body.numericType());
        body.choices.oneOf(
                option(1, () -> Formulas.ofAnyVariable(body).binary().show(body)),
                option(body.has(Feature.ALGEBRA), 8, this::formulas),
                option(body.has(Feature.RANGES), 6, this::relations),
                option(body.has(Feature.RANGES), 7, () -> new Ranges(body).any()),
                option(body.has(Feature.REDUNDANCY), 8, () -> new Redundancy(body).any()),
                option(mayLoop, body.context().repeats() == 1 ? 11 : 6, loops::counted),
                option(
                        mayLoop && body.context().repeats() == 1 && !arrays.isEmpty(),
                        3,
                        () -> new ArrayLoops(body, body.choices.among(arrays)).sweep()),
                option(body.has(Feature.HEAP_TRAFFIC) && traffic.isPossible(), 5, traffic::any),
                option(mayNest && body.has(Feature.SWITCHES), 2, branches::switchOnInt),
                option(mayNest && body.has(Feature.BRANCHES), 1, branches::ifElse),
                option(
                        body.context().repeats() > 1 && !assignable.isEmpty(),
                        3,
                        () -> update(body.choices.among(assignable))));
    }

    /** Several, with nothing around them that could hide a wrong value. */
    private void formulas() {
        for (int count = body.choices.between(2, 4); count > 0; count--) {
            Formulas.ofAnyVariable(body).tempting().show(body);
        }
    }

    private void relations() {
        for (int count = body.choices.between(2, 3); count > 0; count--) {
            Formulas.ofAnyVariable(body).relation().show(body);
        }
    }

    /** Makes a variable that looked invariant change in a loop. */
    private void update(Local local) {
        Formulas formulas = new Formulas(body, Atom.of(local));
        formulas.step().apply(formulas.x()).assignTo(local, body);
    }
}
