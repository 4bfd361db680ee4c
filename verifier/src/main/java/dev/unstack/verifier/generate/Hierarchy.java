package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The classes whose instances a program makes: {@code Leaf} extends {@code Derived} extends {@code Base}, which
 * implements {@code General}. {@code Derived} implements {@code Specific}, which may override the default method.
 */
final class Hierarchy {
    private final Choices choices;
    private final Declarations program;
    private final Supplier<Type> signatures;
    private final MutableList<ClassBuilder> classes = Lists.mutable.empty();
    private final MutableList<ClassBuilder> interfaces = Lists.mutable.empty();

    Hierarchy(Choices choices, Declarations program, Supplier<Type> signatures) {
        this.choices = choices;
        this.program = program;
        this.signatures = signatures;
        if (program.has(Feature.INTERFACES)) {
            int access = ACC_INTERFACE | ACC_ABSTRACT;
            interfaces.add(new ClassBuilder(choices, program, access, Types.GENERAL));
            interfaces.add(new ClassBuilder(choices, program, access, Types.SPECIFIC, Types.GENERAL));
        }
        declareClass(Types.BASE, Types.GENERAL);
        if (program.has(Feature.SUBCLASSES)) {
            declareClass(Types.DERIVED, Types.SPECIFIC);
            if (choices.percent(35)) {
                classes.add(new ClassBuilder(choices, program, ACC_SUPER | ACC_FINAL, Types.LEAF));
            }
        }
        declareFields();
    }

    private void declareClass(Type type, Type implemented) {
        Type[] supertypes = interfaces.isEmpty() ? new Type[0] : new Type[] {implemented};
        classes.add(new ClassBuilder(choices, program, ACC_SUPER, type, supertypes));
    }

    MutableList<ClassBuilder> all() {
        return interfaces.toList().withAll(classes);
    }

    private void declareFields() {
        MutableList<Type> types = program.storedTypes().toList();
        if (choices.percent(40)) {
            types.add(choices.among(program.referenceTypes()));
        }
        Field shared = types.collectWithIndex(
                        (type, index) -> classes.getFirst().field("f" + index, type, false))
                .get(choices.below(types.size()));
        if (program.has(Feature.FINAL_FIELDS)) {
            classes.getFirst().finalField("fixed", choices.among(program.storedTypes()), false, null);
        }
        if (classes.size() == 1) {
            return;
        }
        // Derived.f is either another name for Base.f, or another field of the same name.
        if (choices.percent(50)) {
            program.fields().add(new Field(Types.DERIVED, shared.name(), shared.type(), false));
        } else {
            classes.get(1).field(shared.name(), shared.type(), false);
        }
    }

    void generateConstructors() {
        Routine parent = new Routine(INVOKESPECIAL, Types.OBJECT, "<init>", Type.getMethodType("()V"), 0);
        Type signature = Type.getMethodType(Type.VOID_TYPE, choices.among(program.numericTypes()));
        for (ClassBuilder each : classes) {
            Routine inherited = parent;
            int cost =
                    each.method(0, "<init>", signature, choices.among(0, 0, 0, 1), body -> construct(body, inherited));
            parent = new Routine(INVOKESPECIAL, each.type(), "<init>", signature, cost);
            program.constructors().add(parent);
        }
    }

    private void construct(Body body, Routine parent) {
        Body.Local self = body.locals().get(0);
        Body.Local argument = body.locals().get(1);
        if (choices.percent(20) && !program.isLikeJavac()) {
            setFieldEarly(body, self, argument);
        }
        body.load(self);
        if (!parent.owner().equals(Types.OBJECT)) {
            body.load(argument);
        }
        body.calls.emit(parent);
        if (choices.percent(50)
                && body.calls.arePossible()
                && !(program.isLikeJavac() && program.has(Feature.FINAL_FIELDS))) {
            body.calls.callAny();
        }
        if (parent.owner().equals(Types.OBJECT)) {
            body.places.setFinalFields(Types.BASE, false);
        }
        for (Field field :
                program.fields().select(each -> !each.isStatic() && each.owner().equals(self.type()))) {
            if (choices.percent(70)) {
                body.load(self);
                body.expressions.push(field.type(), 0);
                body.places.access(Opcodes.PUTFIELD, field);
            }
        }
    }

    /** A class may set a field of its own before it calls its superclass's constructor, as inner classes do. */
    private void setFieldEarly(Body body, Body.Local self, Body.Local argument) {
        Field field = program.fields()
                .detect(each -> each.owner().equals(Types.BASE) && each.type().equals(argument.type()));
        if (self.type().equals(Types.BASE)) {
            body.load(self);
            body.load(argument);
            body.places.access(Opcodes.PUTFIELD, field);
        }
    }

    /** A method of {@code Base} that a call is bound to run. A subclass's namesake does not override a private one. */
    void generateBoundMethod(String name) {
        Type signature = signatures.get();
        boolean isPrivate = program.hasNests() && choices.percent(50);
        int cost = classes.getFirst()
                .method(
                        isPrivate ? Opcodes.ACC_PRIVATE : ACC_FINAL,
                        name,
                        signature,
                        choices.among(0, 0, 1, 2),
                        body -> {});
        if (isPrivate && classes.size() > 1) {
            implement(classes.get(1), name, signature, null);
        }
        program.methods().add(new Routine(INVOKEVIRTUAL, Types.BASE, name, signature, cost));
    }

    /** Overrides of {@code hashCode}, to be called as a method of {@code Object} and from inside the JDK. */
    void generateCallback() {
        Type signature = Type.getMethodType(Type.INT_TYPE);
        int cost = override(classes.drop(1), implement(classes.getFirst(), "hashCode", signature, null));
        program.methods().add(new Routine(INVOKEVIRTUAL, Types.OBJECT, "hashCode", signature, cost));
        if (program.release() >= 7) {
            Type ofObject = Type.getMethodType(Type.INT_TYPE, Types.OBJECT);
            program.methods()
                    .add(new Routine(Opcodes.INVOKESTATIC, Type.getType(Objects.class), "hashCode", ofObject, cost));
        }
    }

    /** A virtual method of {@code Base}, and overrides of it. */
    void generateVirtualMethod(String name) {
        Type signature = signatures.get();
        Routine root = implement(classes.getFirst(), name, signature, null);
        int cost = override(classes.drop(1), root);
        program.methods().add(new Routine(INVOKEVIRTUAL, Types.BASE, name, signature, cost));
        if (classes.size() > 1) {
            program.methods().add(new Routine(INVOKEVIRTUAL, Types.DERIVED, name, signature, cost));
        }
    }

    /** A method of {@code General}: a default, or an abstract one that {@code Base} may fail to implement. */
    void generateInterfaceMethod(String name) {
        Type signature = signatures.get();
        ClassBuilder general = interfaces.getFirst();
        int cost;
        if (choices.percent(70) && program.release() >= 8) {
            Routine root = implement(general, name, signature, null);
            cost = override(interfaces.drop(1), root);
            cost += override(classes.drop(1), new Routine(INVOKESPECIAL, Types.BASE, name, signature, cost));
        } else {
            general.writer()
                    .visitMethod(ACC_PUBLIC | ACC_ABSTRACT, name, signature.getDescriptor(), null, null)
                    .visitEnd();
            int first = choices.percent(85) || program.isLikeJavac() ? 0 : 1;
            cost = override(classes.drop(first + 1), implement(classes.get(first), name, signature, null));
        }
        program.methods()
                .add(new Routine(INVOKEINTERFACE, choices.among(interfaces).type(), name, signature, cost));
        program.methods().add(new Routine(INVOKEVIRTUAL, Types.BASE, name, signature, cost));
    }

    /** Overrides a method in some of a chain of subtypes, and returns the cost of the dearest version. */
    private int override(MutableList<ClassBuilder> subtypes, Routine root) {
        Routine nearest = root;
        int cost = root.cost();
        for (ClassBuilder subtype : subtypes) {
            if (choices.percent(70)) {
                nearest = implement(subtype, root.name(), root.signature(), choices.percent(30) ? nearest : null);
                cost = Math.max(cost, nearest.cost());
            }
        }
        return cost;
    }

    private Routine implement(ClassBuilder owner, String name, Type signature, @Nullable Routine superCall) {
        boolean locks = program.has(Feature.MONITORS) && !owner.isInterface() && choices.percent(30);
        int cost = owner.method(locks ? ACC_SYNCHRONIZED : 0, name, signature, choices.among(0, 0, 1, 2), body -> {
            if (superCall != null) {
                body.code.load(0, Types.OBJECT);
                body.calls.invoke(superCall, 0);
                body.observations.consume(superCall.result());
            }
        });
        return new Routine(INVOKESPECIAL, owner.type(), name, signature, cost);
    }
}
