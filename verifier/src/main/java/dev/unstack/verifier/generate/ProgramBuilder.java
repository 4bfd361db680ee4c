package dev.unstack.verifier.generate;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Lays out one program: fields first, then methods from the leaves of the call graph up to the entry point. */
final class ProgramBuilder {
    /** A recursive method calls itself with its first argument masked by this, less one. */
    private static final int DEPTH_MASK = 3;

    /**
     * The types in a longer list of parameters repeat. HotSpot makes an adapter for each list that it meets and never
     * frees it, so a campaign with no end of lists would fill the code cache.
     */
    private static final int FREE_PARAMETERS = 4;

    private final Choices choices;
    private final Declarations program;
    private final ClassBuilder main;
    private final MutableList<ClassBuilder> classes = Lists.mutable.empty();

    ProgramBuilder(Choices choices, Declarations program) {
        this.choices = choices;
        this.program = program;
        main = new ClassBuilder(choices, program, ACC_SUPER, Types.MAIN);
    }

    SortedMap<String, byte[]> build() {
        declareStaticFields();
        List<Consumer<Body>> kernels = generateKernels();
        if (program.has(Feature.OWN_EXCEPTIONS)) {
            classes.add(FailureClass.generate(choices, program));
        }
        if (program.has(Feature.ENUMS)) {
            classes.addAll(EnumClass.generate(choices, program));
        }
        if (program.has(Feature.RECORDS)) {
            classes.add(RecordClass.generate(choices, program));
        }
        if (program.has(Feature.OBJECTS)) {
            generateHierarchy();
        }
        if (program.has(Feature.NESTED_CLASSES)) {
            classes.add(InnerClass.generate(choices, program));
        }
        if (program.has(Feature.INITIALISERS)) {
            generateLazyClass();
        }
        generateHelpers();
        int size = program.has(Feature.SWEEPS) ? choices.between(1, 4) : choices.between(4, 10);
        Routine test = staticMethod(main, "test", signature(choices.between(2, 4)), size);
        if (program.has(Feature.INITIALISERS)) {
            classes.select(each -> each.type().equals(Types.LAZY) || (mayGetInitialiser(each) && choices.percent(50)))
                    .each(this::generateInitialiser);
        }
        new EntryPoint(main.open(
                        ACC_PUBLIC | ACC_STATIC,
                        GeneratedProgram.ENTRY_METHOD,
                        Type.getMethodType(GeneratedProgram.ENTRY_DESCRIPTOR)))
                .generate(test, kernels);
        if (program.isLikeJavac()) {
            main.defaultConstructor();
        }
        Log.declareIn(main.writer(), program.loggedTypes(), ownTypesOfValues());
        classes.add(main);
        SortedMap<String, byte[]> files = new TreeMap<>();
        classes.each(each -> files.put(program.names().map(each.type().getInternalName()), each.finish(classes)));
        return files;
    }

    /** The types of the values that can reach the log and whose names are the program's own, subtypes first. */
    private List<Type> ownTypesOfValues() {
        MutableList<Type> types = Lists.mutable
                .of(Types.FAILURE, Types.LEAF, Types.DERIVED, Types.BASE)
                .select(type -> classes.anySatisfy(each -> each.type().equals(type)));
        if (program.referenceTypes().contains(Types.arrayOf(Types.BASE))) {
            types.addAll(program.referenceTypes()
                    .reject(Types::isArray)
                    .reverseThis()
                    .collect(Types::arrayOf));
        }
        return types;
    }

    private void declareStaticFields() {
        if (program.has(Feature.STATIC_FIELDS)) {
            program.storedTypes().forEachWithIndex((type, index) -> main.field("s" + index, type, true));
            if (program.referenceTypes().notEmpty() && choices.percent(50)) {
                main.field("shared", choices.among(program.referenceTypes()), true);
            }
        }
        // javac puts the value of a constant in place of each read.
        if (program.has(Feature.FINAL_FIELDS) && !program.isLikeJavac()) {
            Type type = choices.among(program.numericTypes());
            main.finalField("constant", type, true, EdgeValues.of(type, choices));
        }
    }

    /** They come before any other method or class, so that they have none to use. */
    private List<Consumer<Body>> generateKernels() {
        List<Consumer<Body>> calls = new ArrayList<>();
        if (program.has(Feature.SWEEPS)) {
            calls.add(new Kernels(choices, program, main).sweep());
        }
        if (program.has(Feature.HOT_LOOPS)) {
            calls.add(new Kernels(choices, program, main).hotLoop());
        }
        return calls;
    }

    private Type signature(int parameterCount) {
        Type[] parameters = new Type[parameterCount + (program.has(Feature.MANY_VALUES) ? choices.below(12) : 0)];
        for (int index = 0; index < parameters.length; index++) {
            parameters[index] =
                    index < FREE_PARAMETERS ? program.anyType(choices) : parameters[index - FREE_PARAMETERS];
        }
        Type result = choices.percent(70) ? choices.among(program.storedTypes()) : program.anyType(choices);
        return Type.getMethodType(choices.percent(15) ? Type.VOID_TYPE : result, parameters);
    }

    private void generateHierarchy() {
        Hierarchy hierarchy = new Hierarchy(choices, program, () -> signature(choices.below(3)));
        classes.addAll(hierarchy.all());
        if (choices.percent(20)) {
            // Made before the constructors, so that they may call it on an object that is half built.
            hierarchy.generateVirtualMethod("early");
        }
        hierarchy.generateConstructors();
        if (choices.percent(35)) {
            hierarchy.generateBoundMethod("bound");
        }
        if (program.has(Feature.CALLBACKS)) {
            hierarchy.generateCallback();
        }
        if (program.has(Feature.INTERFACES)) {
            hierarchy.generateInterfaceMethod("declared");
            if (choices.percent(25) && program.release() >= 8) {
                Type signature = signature(choices.below(2));
                int cost = hierarchy
                        .all()
                        .getFirst()
                        .method(ACC_STATIC, "utility", signature, choices.below(2), body -> {});
                program.methods().add(new Routine(INVOKESTATIC, Types.GENERAL, "utility", signature, cost));
            }
        }
        if (choices.percent(program.has(Feature.SUBCLASSES) ? 85 : 50)) {
            hierarchy.generateVirtualMethod("virtual");
        }
    }

    /** A class that is initialised in mid-program, by whichever use of its field or its method comes first. */
    private void generateLazyClass() {
        ClassBuilder lazy = new ClassBuilder(choices, program, ACC_SUPER, Types.LAZY);
        classes.add(lazy);
        if (program.isLikeJavac()) {
            lazy.defaultConstructor();
        }
        if (program.has(Feature.FINAL_FIELDS)) {
            lazy.finalField("fixed", program.anyType(choices), true, null);
        }
        program.methods().add(staticMethod(lazy, "touch", signature(choices.below(2)), choices.below(2)));
        lazy.field("value", choices.among(program.storedTypes()), true);
    }

    private void generateHelpers() {
        for (int count = program.has(Feature.SWEEPS) ? choices.among(0, 0, 1) : choices.among(0, 1, 1, 2);
                count > 0;
                count--) {
            Type signature = signature(choices.below(4));
            program.methods().add(staticMethod(main, "helper" + count, signature, choices.among(0, 1, 1, 2, 3)));
        }
        if (program.has(Feature.RECURSION)) {
            generateRecursiveMethod();
        }
        if (program.has(Feature.DYNAMIC_CALLS)) {
            Type type = choices.among(List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.DOUBLE_TYPE));
            Type signature = choices.percent(30)
                    ? Type.getMethodType(type, type)
                    : Type.getMethodType(type, program.anyType(choices), type);
            program.lambdaBodies().add(staticMethod(main, "lambda", signature, choices.below(3)));
        }
    }

    private Routine staticMethod(ClassBuilder owner, String name, Type signature, int size) {
        int access = ACC_STATIC | (program.has(Feature.MONITORS) && choices.percent(20) ? ACC_SYNCHRONIZED : 0);
        int cost = owner.method(access, name, signature, size, body -> {});
        return new Routine(INVOKESTATIC, owner.type(), name, signature, cost);
    }

    private void generateRecursiveMethod() {
        Type type = choices.among(program.numericTypes());
        Type signature = Type.getMethodType(type, Type.INT_TYPE, type);
        Routine self = new Routine(INVOKESTATIC, Types.MAIN, "recursive", signature, 0);
        int cost = main.method(ACC_STATIC, self.name(), signature, choices.below(3), body -> {
            Label bottom = new Label();
            body.code.load(0, Type.INT_TYPE);
            body.code.iconst(DEPTH_MASK);
            body.code.and(Type.INT_TYPE);
            body.code.ifeq(bottom);
            body.code.load(0, Type.INT_TYPE);
            body.code.iconst(1);
            body.code.sub(Type.INT_TYPE);
            body.expressions.push(type, 1);
            body.calls.emit(self);
            body.code.store(1, type);
            body.code.mark(bottom);
        });
        program.methods().add(new Routine(INVOKESTATIC, Types.MAIN, self.name(), signature, cost * (DEPTH_MASK + 1)));
    }

    /** An enum and its switch map have one already, and Java gives an interface or an inner class none. */
    private boolean mayGetInitialiser(ClassBuilder owner) {
        return !List.of(Types.KIND, Types.SWITCH_MAP, Types.INNER).contains(owner.type())
                && !(owner.isInterface() && program.isLikeJavac());
    }

    /** An initialiser logs that it runs, changes static fields, and sometimes fails. It may call anything. */
    private void generateInitialiser(ClassBuilder owner) {
        owner.method(ACC_STATIC, "<clinit>", Types.NO_ARGUMENTS, choices.below(2), body -> {
            if (program.isLikeJavac()) {
                body.places.setFinalFields(owner.type(), true);
            }
            body.code.aconst(owner.type().getClassName() + " is initialised");
            body.observations.see(Types.STRING);
            for (Field field : program.fields().select(each -> each.isStatic() && choices.percent(60))) {
                body.expressions.push(field.type(), 0);
                body.places.access(Opcodes.PUTSTATIC, field);
            }
            if (choices.percent(30) && body.calls.arePossible()) {
                body.calls.callAny();
            }
            if (!program.isLikeJavac()) {
                body.places.setFinalFields(owner.type(), true);
            }
            if (choices.percent(20)) {
                new Handlers(body).throwSometimes();
            }
        });
    }
}
