package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A run of loads and stores, on two places that may or may not be one. What is loaded is shown only at the
 * end, since each call makes an optimiser forget what it knows of the heap.
 */
final class Traffic {
    /** The locals or constants that make up the address, and the instructions that use it. */
    private record Place(Type type, List<Formula> address, Consumer<Body> load, Consumer<Body> store) {}

    private final Body body;

    Traffic(Body body) {
        this.body = body;
    }

    /** A kernel can show only numbers. */
    private MutableList<Field> fields() {
        return body.program.fields().reject(field -> body.isKernel() && Types.isReference(field.type()));
    }

    private List<Type> arrays() {
        return body.program.referenceTypes().select(body.isKernel() ? Types::isArrayOfNumbers : Types::isArray);
    }

    boolean isPossible() {
        return fields().notEmpty() || !arrays().isEmpty();
    }

    void any() {
        MutableList<Field> statics = fields().select(Field::isStatic);
        MutableList<Field> ofObjects = fields().reject(Field::isStatic);
        body.choices.oneOf(
                option(!arrays().isEmpty(), 4, () -> onElements(body.choices.among(arrays()))),
                option(statics.notEmpty(), 2, () -> onFields(statics)),
                option(ofObjects.notEmpty(), 6, () -> onFields(ofObjects)));
    }

    /** The second field is mostly the first, and otherwise one that may be another name for it or only look so. */
    private void onFields(MutableList<Field> fields) {
        Field first = body.choices.among(fields);
        Field second = body.choices.percent(60)
                ? first
                : body.choices.among(fields.select(each -> each.type().equals(first.type())));
        if (first.isStatic()) {
            run(field(first, List.of()), field(second, List.of()));
        } else {
            List<Local> objects = twoThatMayBeOne(first.owner().equals(Types.BASE) ? second.owner() : first.owner());
            run(field(first, List.of(Atom.of(objects.get(0)))), field(second, List.of(Atom.of(objects.get(1)))));
        }
    }

    private static Place field(Field field, List<Formula> address) {
        return new Place(
                Types.onStack(field.type()),
                address,
                in -> in.places.access(field.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD, field),
                in -> in.places.access(field.isStatic() ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD, field));
    }

    private void onElements(Type arrayType) {

        List<Local> arrays = twoThatMayBeOne(arrayType);
        Formula first = anyIndex();
        Formula second = body.choices.percent(30) ? first : anyIndex();
        run(element(arrays.get(0), first), element(body.choices.among(arrays), second));
    }

    private static Place element(Local array, Formula index) {
        Type component = Types.componentOf(array.type());
        return new Place(
                Types.onStack(component),
                List.of(Atom.of(array), index),
                in -> in.code.aload(component),
                in -> in.code.astore(component));
    }

    private Formula anyIndex() {
        if (body.choices.percent(25)) {
            return new Constant(Type.INT_TYPE, body.choices.below(References.SAFE_LENGTH));
        }
        body.places.index(0);
        return Atom.of(body.define(Type.INT_TYPE, false));
    }

    private List<Local> twoThatMayBeOne(Type type) {
        body.expressions.push(type, 0);
        Local first = body.define(type, false);
        body.expressions.either(0, () -> body.load(first), () -> body.references.allocate(type, 0));
        return List.of(first, body.define(type, false));
    }

    private void run(Place first, Place second) {
        List<Place> places = List.of(first, second);
        List<Local> loaded = new ArrayList<>();
        Loops loops = new Loops(body);
        int turn = 0;
        for (int count = body.choices.between(4, 8); count > 0; count--) {
            turn += body.choices.among(0, 1, 1, 1);
            Place place = places.get(turn % 2);
            Place other = places.get((turn + 1) % 2);
            Runnable store = () -> store(place, loaded);
            body.choices.oneOf(
                    option(count == 1 ? 40 : 10, () -> loaded.add(load(place))),
                    option(10, store),
                    option(body.has(Feature.BRANCHES), 2, () -> new Branches(body).sometimes(store)),
                    option(
                            body.has(Feature.LOOPS) && loops.fit(),
                            1,
                            () -> loops.briefly(() -> {
                                Local value = load(other);
                                store.run();
                                show(value);
                            })));
            body.choices.oneOf(
                    option(12, () -> {}),
                    option(!body.isKernel() || body.context().isCaught(), 2, () -> loaded.add(quotient())),
                    option(body.calls.arePossible(), 2, body.calls::callAny));
        }
        loaded.forEach(this::show);
    }

    private Local load(Place place) {
        place.address().forEach(part -> part.push(body));
        access(place, place.load(), place.type());
        return body.define(place.type(), false);
    }

    /** Mostly a number that is not there already, or a lost store would go unseen; sometimes one that was. */
    private void store(Place place, List<Local> loaded) {
        Type type = place.type();
        List<Local> earlier =
                loaded.stream().filter(local -> local.type().equals(type)).toList();
        place.address().forEach(part -> part.push(body));
        body.choices.oneOf(
                option(3, () -> body.expressions.push(type, 0)),
                option(!earlier.isEmpty(), 2, () -> body.load(body.choices.among(earlier))),
                option(!Types.isReference(type), 5, () -> body.code.push(type, body.choices.between(-300, 300))));
        access(place, place.store(), Type.VOID_TYPE);
    }

    /** With the operands on the stack, does a load or a store: here, or now and then in a method of its own. */
    private void access(Place place, Consumer<Body> instruction, Type result) {
        boolean stores = result.equals(Type.VOID_TYPE);
        if (!body.owner.type().equals(Types.MAIN) || !body.choices.percent(stores ? 15 : 6)) {
            instruction.accept(body);
            return;
        }
        Type[] parameters = Stream.concat(
                        place.address().stream().map(Formula::type),
                        Stream.of(place.type()).filter(type -> stores))
                .toArray(Type[]::new);
        body.calls.emit(
                body.owner.forwarder(ACC_STATIC, "access", Type.getMethodType(result, parameters), instruction));
    }

    private void show(Local value) {
        body.load(value);
        body.observations.consume(value.type());
    }

    /** Something that may throw, after which the stores so far must be seen and the later ones not. */
    private Local quotient() {
        body.code.iconst(1);
        body.expressions.push(Type.INT_TYPE, 0);
        body.code.div(Type.INT_TYPE);
        return body.define(Type.INT_TYPE, false);
    }
}
