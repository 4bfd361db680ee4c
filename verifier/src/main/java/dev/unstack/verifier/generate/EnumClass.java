package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.Choices.option;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.unstack.verifier.generate.Declarations.Field;
import dev.unstack.verifier.generate.Declarations.Producer;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** An enum whose constants carry an int, and the class through which javac switches on it. */
final class EnumClass {
    private static final List<String> CONSTANTS = List.of("FIRST", "SECOND", "THIRD");
    static final int SIZE = CONSTANTS.size();

    private static final String NAME = Types.KIND.getInternalName();
    private static final Type ARRAY = Types.arrayOf(Types.KIND);
    private static final String CONSTRUCTOR = "(Ljava/lang/String;II)V";
    private static final Field VALUES = new Field(Types.KIND, "$VALUES", ARRAY, true);
    private static final Field WEIGHT = new Field(Types.KIND, "weight", Type.INT_TYPE, false);
    private static final Field CASES = new Field(Types.SWITCH_MAP, "$SwitchMap$Kind", Type.getType(int[].class), true);

    private EnumClass() {}

    static List<ClassBuilder> generate(Choices choices, Declarations program) {
        ClassBuilder kind = new ClassBuilder(choices, program, ACC_SUPER | ACC_FINAL | ACC_ENUM, Types.KIND);
        CONSTANTS.forEach(name -> kind.declare(ACC_PUBLIC | ACC_FINAL | ACC_ENUM, constant(name)));
        kind.declare(ACC_FINAL, WEIGHT);
        kind.declare(ACC_PRIVATE | ACC_FINAL | ACC_SYNTHETIC, VALUES);
        generateLookUps(kind);
        generateConstructor(kind);
        generateInitialiser(kind);
        program.producers().add(new Producer(Type.INT_TYPE, EnumClass::pushProperty));
        return List.of(kind, generateSwitchMap(choices, program));
    }

    private static Field constant(String name) {
        return new Field(Types.KIND, name, Types.KIND, true);
    }

    private static void generateLookUps(ClassBuilder kind) {
        Body values = kind.open(ACC_PUBLIC | ACC_STATIC, "values", Type.getMethodType(ARRAY));
        values.places.access(Opcodes.GETSTATIC, VALUES);
        values.references.cloneArray(ARRAY);
        values.finish();

        Body valueOf = kind.open(ACC_PUBLIC | ACC_STATIC, "valueOf", Type.getMethodType(Types.KIND, Types.STRING));
        valueOf.code.tconst(Types.KIND);
        valueOf.code.load(0, Types.STRING);
        valueOf.code.invokestatic(
                "java/lang/Enum", "valueOf", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;", false);
        valueOf.code.checkcast(Types.KIND);
        valueOf.finish();
    }

    private static void generateConstructor(ClassBuilder kind) {
        Body body = kind.open(ACC_PRIVATE, "<init>", Type.getMethodType(CONSTRUCTOR));
        body.code.load(0, Types.KIND);
        body.code.load(1, Types.STRING);
        body.code.load(2, Type.INT_TYPE);
        body.code.invokespecial("java/lang/Enum", "<init>", "(Ljava/lang/String;I)V", false);
        body.initialise(WEIGHT, 3);
        body.finish();
    }

    private static void generateInitialiser(ClassBuilder kind) {
        Body body = kind.open(ACC_STATIC, "<clinit>", Types.NO_ARGUMENTS);
        for (String name : CONSTANTS) {
            body.code.anew(Types.KIND);
            body.code.dup();
            body.code.aconst(name);
            body.code.iconst(CONSTANTS.indexOf(name));
            body.expressions.constant(Type.INT_TYPE);
            body.code.invokespecial(NAME, "<init>", CONSTRUCTOR, false);
            body.places.access(Opcodes.PUTSTATIC, constant(name));
        }
        body.code.pushArray(Types.KIND, CONSTANTS, name -> body.places.access(Opcodes.GETSTATIC, constant(name)));
        body.places.access(Opcodes.PUTSTATIC, VALUES);
        body.finish();
    }

    /** A table from ordinals to the numbers of cases, which start at 1. */
    private static ClassBuilder generateSwitchMap(Choices choices, Declarations program) {
        ClassBuilder map = new ClassBuilder(choices, program, ACC_SUPER | ACC_SYNTHETIC, Types.SWITCH_MAP);
        map.writer().visitOuterClass(GeneratedProgram.MAIN_CLASS, null, null);
        map.declare(ACC_FINAL | ACC_SYNTHETIC, CASES);
        Body body = map.open(ACC_STATIC, "<clinit>", Types.NO_ARGUMENTS);
        pushValues(body);
        body.code.arraylength();
        body.code.newarray(Type.INT_TYPE);
        body.places.access(Opcodes.PUTSTATIC, CASES);
        int first = choices.below(SIZE);
        for (int number = 1; number <= SIZE; number++) {
            Label next = new Label();
            Label from = body.here();
            body.places.access(Opcodes.GETSTATIC, CASES);
            body.places.access(Opcodes.GETSTATIC, constant(CONSTANTS.get((first + number) % SIZE)));
            ordinal(body);
            body.code.iconst(number);
            body.code.astore(Type.INT_TYPE);
            Label to = body.here();
            body.code.goTo(next);
            body.code.visitTryCatchBlock(from, to, body.here(), "java/lang/NoSuchFieldError");
            body.code.store(0, Types.OBJECT);
            body.code.mark(next);
        }
        body.finish();
        return map;
    }

    /** Pushes the number of the case that some constant selects. */
    static void pushCase(Body body) {
        body.places.access(Opcodes.GETSTATIC, CASES);
        pushConstant(body, 1);
        ordinal(body);
        body.code.aload(Type.INT_TYPE);
    }

    private static void pushProperty(Body body, int depth) {
        pushConstant(body, depth);
        body.choices.oneOf(
                option(2, () -> ordinal(body)),
                option(2, () -> body.places.access(Opcodes.GETFIELD, WEIGHT)),
                option(1, () -> {
                    pushConstant(body, 0);
                    body.code.pushWhetherNot(body.code::ifacmpne);
                }));
    }

    private static void pushConstant(Body body, int depth) {
        Runnable named = () -> body.places.access(Opcodes.GETSTATIC, constant(body.choices.among(CONSTANTS)));
        body.choices.oneOf(
                option(1, named),
                option(depth > 0, 2, () -> body.expressions.either(0, named, named)),
                option(2, () -> {
                    pushValues(body);
                    body.places.index(depth);
                    body.code.aload(Types.KIND);
                }));
    }

    private static void pushValues(Body body) {
        body.code.invokestatic(NAME, "values", Type.getMethodDescriptor(ARRAY), false);
    }

    private static void ordinal(Body body) {
        body.code.invokevirtual(NAME, "ordinal", "()I", false);
    }
}
