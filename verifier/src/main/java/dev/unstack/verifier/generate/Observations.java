package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Body.Local;
import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Formula.Atom;
import dev.unstack.verifier.generate.Formula.Conversion;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes values part of the program's result. A call of {@code Main.see} does so at once, but an optimiser must assume
 * that a call changes the heap. So some methods fold their values into a local checksum, and show that at the end.
 */
final class Observations {
    private static final int CHECKSUM_FACTOR = 31;

    private final Body body;
    private final MutableList<Local> checksums = Lists.mutable.empty();

    Observations(Body body) {
        this.body = body;
    }

    void startChecksums(List<Type> types) {
        for (Type type : types) {
            body.expressions.constant(type);
            checksums.add(body.define(type, false));
        }
    }

    boolean isChecksum(Local local) {
        return checksums.contains(local);
    }

    /** Pops a value into the result. */
    void consume(Type stored) {
        Type type = body.isKernel() ? body.code.toBits(Types.onStack(stored)) : Types.onStack(stored);
        Local checksum = checksums.detect(local -> local.type().equals(type));
        if (checksum != null) {
            body.load(checksum);
            body.code.push(type, CHECKSUM_FACTOR);
            body.code.mul(type);
            body.code.add(type);
            body.store(checksum);
        } else if (type.getSort() != Type.VOID) {
            see(type);
        }
    }

    /** Pushes the sum of the checksums, as a long. */
    void pushChecksums() {
        Formula sum = new Conversion(Type.LONG_TYPE, Atom.of(checksums.getFirst()));
        checksums
                .drop(1)
                .injectInto(sum, (total, next) -> total.apply(Opcodes.IADD, Atom.of(next)))
                .push(body);
    }

    /** Pops a value straight into the log. Of an object other than a string, the log gets the class. */
    void see(Type stored) {
        Type type = Types.isReference(stored) && !stored.equals(Types.STRING) ? Types.OBJECT : Types.onStack(stored);
        body.program.loggedTypes().add(type);
        body.code.invokestatic(GeneratedProgram.MAIN_CLASS, Log.SEE, Log.descriptorFor(type), false);
    }

    void discard(Type type) {
        if (type.getSize() > 0) {
            body.code.visitInsn(type.getSize() == 1 ? Opcodes.POP : Opcodes.POP2);
        }
    }

    void showChecksums() {
        checksums.each(this::show);
    }

    /** Shows most locals. Those left out are dead here, which passes need to meet as well. */
    void showLocals(int percent) {
        for (Local local : body.locals().toList()) {
            if (checksums.contains(local) || body.choices.percent(percent)) {
                show(local);
            }
        }
    }

    private void show(Local local) {
        if (Types.isReference(local.type())) {
            showContents(local.type(), () -> body.load(local));
        } else {
            body.load(local);
            see(local.type());
        }
    }

    /** Shows one field or element, without letting the object escape. */
    void showContents(Type type, Runnable pushReference) {
        Label absent = new Label();
        pushReference.run();
        body.code.ifnull(absent);
        pushReference.run();
        if (Types.isArray(type)) {
            body.code.iconst(body.choices.below(References.SAFE_LENGTH));
            body.code.aload(Types.componentOf(type));
            see(Types.componentOf(type));
        } else {
            List<Field> fields =
                    body.program.fields().select(field -> !field.isStatic() && Types.fits(type, field.owner()));
            Field field = body.choices.among(fields);
            body.places.access(Opcodes.GETFIELD, field);
            see(field.type());
        }
        body.code.mark(absent);
    }
}
