package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Field;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A straight run of loads and stores, on two places that may or may not be one. What is loaded is shown only at the
 * end, since each call makes an optimiser forget what it knows of the heap.
 */
final class Traffic {
    private record Place(Runnable address, Runnable load, Runnable store) {}

    private final Body body;

    Traffic(Body body) {
        this.body = body;
    }

    boolean isPossible() {
        return body.program.fields().notEmpty() || body.has(Feature.ARRAYS);
    }

    void any() {
        List<Type> arrays = body.program.referenceTypes().select(Types::isArray);
        List<Field> statics = body.program.fields().select(Field::isStatic);
        List<Field> ofObjects = body.program.fields().reject(Field::isStatic);
        body.choices.oneOf(
                option(!arrays.isEmpty(), 3, () -> onElements(body.choices.among(arrays))),
                option(!statics.isEmpty(), 2, () -> onField(body.choices.among(statics))),
                option(!ofObjects.isEmpty(), 3, () -> onField(body.choices.among(ofObjects))));
    }

    private void onField(Field field) {
        Runnable load = () -> body.places.access(field.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD, field);
        Runnable store = () -> body.places.access(field.isStatic() ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD, field);
        if (field.isStatic()) {
            run(field.type(), List.of(new Place(() -> {}, load, store)));
        } else {
            run(
                    field.type(),
                    twoThatMayBeOne(field.owner()).stream()
                            .map(object -> new Place(() -> body.load(object), load, store))
                            .toList());
        }
    }

    private void onElements(Type arrayType) {
        Type component = Types.componentOf(arrayType);
        List<Local> arrays = twoThatMayBeOne(arrayType);
        Local first = anyIndex();
        Local second = body.choices.percent(30) ? first : anyIndex();
        run(
                component,
                List.of(
                        element(component, arrays.get(0), first),
                        element(component, body.choices.among(arrays), second)));
    }

    private Place element(Type component, Local array, Local index) {
        Runnable address = () -> {
            body.load(array);
            body.load(index);
        };
        return new Place(address, () -> body.code.aload(component), () -> body.code.astore(component));
    }

    private Local anyIndex() {
        body.places.index(0);
        return body.define(Type.INT_TYPE, false);
    }

    private List<Local> twoThatMayBeOne(Type type) {
        body.expressions.push(type, 0);
        Local first = body.define(type, false);
        body.expressions.either(0, () -> body.load(first), () -> body.references.allocate(type, 0));
        return List.of(first, body.define(type, false));
    }

    private void run(Type stored, List<Place> places) {
        Type type = Types.onStack(stored);
        List<Local> loaded = new ArrayList<>();
        int turn = 0;
        for (int count = body.choices.between(4, 8); count > 0; count--) {
            turn += body.choices.among(0, 1, 1, 1);
            Place place = places.get(turn % places.size());
            place.address().run();
            if (body.choices.percent(50)) {
                place.load().run();
                loaded.add(body.define(type, false));
            } else {
                pushValue(type);
                place.store().run();
            }
            body.choices.oneOf(
                    option(12, () -> {}),
                    option(2, () -> loaded.add(quotient())),
                    option(body.calls.arePossible(), 2, body.calls::callAny));
        }
        for (Local value : loaded) {
            body.load(value);
            body.observations.consume(value.type());
        }
    }

    /** Mostly a number that is not there already, or a lost store would go unseen. */
    private void pushValue(Type type) {
        if (Types.isReference(type) || body.choices.percent(40)) {
            body.expressions.push(type, 0);
        } else {
            body.code.push(type, body.choices.between(-300, 300));
        }
    }

    /** Something that may throw, after which the stores so far must be seen and the later ones not. */
    private Local quotient() {
        body.code.iconst(1);
        body.expressions.push(Type.INT_TYPE, 0);
        body.code.div(Type.INT_TYPE);
        return body.define(Type.INT_TYPE, false);
    }
}
