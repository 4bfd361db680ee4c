package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Field;
import java.util.List;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads and writes of locals, fields and array elements. An int is stored in a narrow place without a cast. */
final class Places {
    /**
     * A place whose address is on the stack.
     *
     * @param addressWords 0 for a local or a static field, 1 for an object, 2 for an array and an index
     */
    private record Place(Type type, int addressWords, Runnable load, Runnable store) {}

    private final Body body;

    Places(Body body) {
        this.body = body;
    }

    MutableList<Local> readableLocals(Type type) {
        return body.locals().select(local -> Types.fits(local.type(), type));
    }

    MutableList<Local> assignableLocals(Type type) {
        return body.locals().select(local -> local.assignable() && local.type().equals(type));
    }

    boolean inHeap(Type type) {
        return body.program.fields().anySatisfy(field -> holds(field, type))
                || body.program.referenceTypes().anySatisfy(array -> holds(array, type));
    }

    boolean exist(Type type) {
        return inHeap(type) || assignableLocals(type).notEmpty();
    }

    private static boolean holds(Field field, Type type) {
        return Types.onStack(field.type()).equals(type);
    }

    private static boolean holds(Type array, Type type) {
        return Types.isArray(array) && Types.onStack(Types.componentOf(array)).equals(type);
    }

    void readHeap(Type type, int depth) {
        heapPlace(type, depth).load().run();
    }

    boolean inFinalField(Type type) {
        return body.program.finalFields().anySatisfy(field -> holds(field, type));
    }

    void readFinalField(Type type) {
        Field field = body.choices.among(body.program.finalFields().select(each -> holds(each, type)));
        field(field, 0).load().run();
    }

    /** Sets the final fields of a class, from its constructor or its initialiser. */
    void setFinalFields(Type owner, boolean isStatic) {
        for (Field field : body.program.finalFields()) {
            if (field.owner().equals(owner) && field.isStatic() == isStatic) {
                if (!isStatic) {
                    body.code.load(0, owner);
                }
                pushFinalValue(field.type());
                access(isStatic ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD, field);
            }
        }
    }

    /** Java lets no final field be read while it is being set. */
    private void pushFinalValue(Type type) {
        if (!body.isLikeJavac()) {
            body.expressions.push(type, 0);
        } else if (Types.isReference(type)) {
            body.code.pushNull(type);
        } else {
            body.expressions.constant(type);
        }
    }

    void writeHeap(Type type) {
        write(heapPlace(type, 1));
    }

    void assign(Type type) {
        write(anyPlace(type, 1));
    }

    private void write(Place place) {
        if (!Types.isReference(place.type()) && body.choices.percent(35)) {
            if (place.addressWords() > 0) {
                body.code.visitInsn(place.addressWords() == 1 ? Opcodes.DUP : Opcodes.DUP2);
            }
            place.load().run();
            body.expressions.combineWithOperand(place.type(), body.choices.below(2));
        } else {
            body.expressions.push(place.type());
        }
        place.store().run();
    }

    /** In Java the value of an assignment to a narrow place is narrow too. */
    boolean canAssignAndKeep(Type type) {
        return exist(type)
                && !(body.isLikeJavac()
                        && type.equals(Type.INT_TYPE)
                        && body.program.storedTypes().anySatisfy(Types.NARROW::contains));
    }

    /** An assignment used as a value. */
    void assignAndKeep(Type type, int depth) {
        Place place = anyPlace(type, depth);
        body.expressions.push(type, depth);
        body.code.visitInsn((type.getSize() == 1 ? Opcodes.DUP : Opcodes.DUP2) + place.addressWords());
        place.store().run();
    }

    /** Several reads and writes of one place with other statements between, any of which may change it by an alias. */
    void revisit(Type type) {
        Place[] latest = new Place[1];
        Runnable address = body.choices.repeatable(() -> latest[0] = heapPlace(type, 0));
        for (int visits = body.choices.between(2, 3); visits > 0; visits--) {
            address.run();
            if (body.choices.percent(visits == 1 ? 80 : 50)) {
                latest[0].load().run();
                body.observations.consume(type);
            } else {
                write(latest[0]);
            }
            if (visits > 1) {
                body.choices.oneOf(
                        option(2, () -> {}), option(2, () -> writeHeap(type)), option(3, body.statements::one));
            }
        }
    }

    /** Shows or writes one element of an array. */
    void visitElement(Local array, Local index) {
        body.load(array);
        body.load(index);
        Place place = elementOf(array.type());
        if (body.choices.percent(50)) {
            write(place);
        } else {
            place.load().run();
            body.observations.consume(place.type());
        }
    }

    private Place anyPlace(Type type, int depth) {
        List<Local> locals = assignableLocals(type);
        if (locals.isEmpty() || (inHeap(type) && body.choices.percent(40))) {
            return heapPlace(type, depth);
        }
        Local local = body.choices.among(locals);
        return new Place(type, 0, () -> body.load(local), () -> body.store(local));
    }

    private Place heapPlace(Type type, int depth) {
        List<Field> fields = body.program.fields().select(field -> holds(field, type));
        List<Type> arrays = body.program.referenceTypes().select(array -> holds(array, type));
        return fields.isEmpty() || (!arrays.isEmpty() && body.choices.percent(50))
                ? element(body.choices.among(arrays), depth)
                : field(body.choices.among(fields), depth);
    }

    private Place field(Field field, int depth) {
        if (!field.isStatic()) {
            body.expressions.push(field.owner(), depth);
        }
        return new Place(
                Types.onStack(field.type()),
                field.isStatic() ? 0 : 1,
                () -> access(field.isStatic() ? Opcodes.GETSTATIC : Opcodes.GETFIELD, field),
                () -> access(field.isStatic() ? Opcodes.PUTSTATIC : Opcodes.PUTFIELD, field));
    }

    void access(int opcode, Field field) {
        if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
            body.code.narrowTo(field.type());
        }
        body.code.visitFieldInsn(
                opcode,
                field.owner().getInternalName(),
                field.name(),
                field.type().getDescriptor());
    }

    private Place element(Type array, int depth) {
        body.expressions.push(array, depth);
        if (body.choices.percent(50)) {
            body.code.iconst(body.choices.below(References.SAFE_LENGTH));
        } else {
            index(depth);
        }
        return elementOf(array);
    }

    private Place elementOf(Type array) {
        Type component = Types.componentOf(array);
        return new Place(
                Types.onStack(component), 2, () -> body.code.aload(component), () -> body.code.astore(component));
    }

    void index(int depth) {
        List<Local> locals = readableLocals(Type.INT_TYPE);
        if (depth > 0) {
            body.expressions.push(Type.INT_TYPE, depth - 1);
        } else if (locals.isEmpty()) {
            body.expressions.constant(Type.INT_TYPE);
        } else {
            body.load(body.choices.among(locals));
        }
        if (!body.takesRisk()) {
            body.code.iconst(References.SAFE_LENGTH - 1);
            body.code.and(Type.INT_TYPE);
        }
    }
}
