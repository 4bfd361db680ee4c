package dev.unstack.translator.verify;

import static dev.unstack.translator.testing.RawClasses.emit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V17;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_6;
import static org.objectweb.asm.Opcodes.V1_7;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.testing.RawClasses;
import dev.unstack.translator.testing.Verdicts;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.MethodVisitor;

class BytecodeVerifierTest {
    private static final String OBJECT = "java/lang/Object";

    /** Raw bytes serve as instructions here, so that operands can be anything. */
    private record Body(String fault, String name, String descriptor, Consumer<MethodVisitor> code) {
        static Body of(String fault, String descriptor, int... bytes) {
            return of(fault, descriptor, code -> emit(code, bytes));
        }

        static Body of(String fault, String descriptor, Consumer<MethodVisitor> code) {
            return new Body(fault, "m", descriptor, code);
        }

        byte[] in(int version) {
            return RawClasses.method(version, name, descriptor, code);
        }

        @Override
        public String toString() {
            return fault;
        }
    }

    static Stream<Body> illTyped() {
        return Stream.of(
                Body.of("stack underflow", "()V", POP, RETURN),
                Body.of("stack overflow", "()V", LCONST_0, LCONST_0, ICONST_0, RETURN),
                Body.of("falling off the end", "()V", NOP),
                Body.of("int as reference", "()Ljava/lang/Object;", ICONST_0, ARETURN),
                Body.of("float as int", "()I", FCONST_0, ICONST_0, IADD, IRETURN),
                Body.of("wrong return", "()I", RETURN),
                Body.of("half a long", "()V", LCONST_0, POP, RETURN),
                Body.of("swap of a long", "()V", LCONST_0, SWAP, RETURN),
                Body.of("dup_x1 into a long", "()V", LCONST_0, ICONST_0, DUP_X1, RETURN),
                Body.of("unset local", "()I", ILOAD, 1, IRETURN),
                Body.of("local out of range", "()V", ICONST_0, ISTORE, 4, RETURN),
                Body.of("long in the last local", "()V", LCONST_0, LSTORE, 3, RETURN),
                Body.of("long cut by a store", "(J)J", ICONST_0, ISTORE, 1, LLOAD, 0, LRETURN),
                Body.of("iinc of a float", "(F)V", IINC, 0, 1, RETURN),
                Body.of("wrong array kind", "([B)I", ALOAD, 0, ICONST_0, IALOAD, IRETURN),
                Body.of("length of an object", "(Ljava/lang/Object;)I", ALOAD, 0, ARRAYLENGTH, IRETURN),
                Body.of("throwing a string", "(Ljava/lang/String;)V", ALOAD, 0, ATHROW),
                Body.of("superclass as subclass", "(Ljava/lang/Number;)Ljava/lang/Long;", ALOAD, 0, ARETURN),
                Body.of("monitor of an int", "()V", ICONST_0, MONITORENTER, RETURN),
                Body.of("unknown opcode", "()V", 0xEE, RETURN),
                Body.of("branch into an instruction", "()V", GOTO, 0, 1),
                Body.of("branch out of the code", "()V", GOTO, 0, 9),
                Body.of("unknown element type", "()V", ICONST_0, NEWARRAY, 3, RETURN),
                Body.of("ldc of no constant", "()V", LDC, 0, RETURN),
                Body.of("ret without jsr", "(I)V", RET, 0),
                Body.of("call on an uninitialised object", "()V", code -> {
                    code.visitTypeInsn(NEW, OBJECT);
                    code.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "notify", "()V", false);
                    emit(code, RETURN);
                }),
                Body.of("constructor of another class", "()V", code -> {
                    code.visitTypeInsn(NEW, "java/lang/String");
                    code.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
                    emit(code, RETURN);
                }),
                Body.of("protected member of another object", "(Ljava/lang/String;)V", code -> {
                    emit(code, ALOAD, 0);
                    code.visitMethodInsn(INVOKEVIRTUAL, OBJECT, "clone", "()Ljava/lang/Object;", false);
                    emit(code, RETURN);
                }),
                new Body("constructor without super()", "<init>", "()V", code -> emit(code, RETURN)));
    }

    @ParameterizedTest
    @MethodSource
    void illTyped(Body body) {
        for (int version : new int[] {V1_5, V1_6, V17}) {
            assertVerdict(body.in(version), "VerifyError");
        }
    }

    @Test
    void stackMapsAreNeededFromVersion51() {
        var branch = Body.of("", "()V", GOTO, 0, 3, RETURN);
        assertVerdict(branch.in(V1_5), Verdicts.ACCEPTED);
        assertVerdict(branch.in(V1_6), Verdicts.ACCEPTED);
        assertVerdict(branch.in(V1_7), "VerifyError");
    }

    @Test
    void subroutinesEndWithVersion50() {
        var subroutine = Body.of("", "()V", JSR, 0, 4, RETURN, ASTORE, 0, RET, 0);
        assertVerdict(subroutine.in(V1_6), Verdicts.ACCEPTED);
        assertVerdict(subroutine.in(V1_7), "VerifyError");
    }

    @Test
    void stacksMustHaveOneDepthWherePathsMeet() {
        assertVerdict(Body.of("", "()V", ICONST_0, GOTO, 0xFF, 0xFF).in(V1_5), "VerifyError");
    }

    @Test
    void aMissingClassMattersOnlyWhereItIsAssignedToAnother() {
        assertVerdict(Body.of("", "(LAbsent;)LAbsent;", ALOAD, 0, ARETURN).in(V17), Verdicts.ACCEPTED);
        assertVerdict(
                Body.of("", "(LAbsent;)Ljava/util/List;", ALOAD, 0, ARETURN).in(V17), Verdicts.ACCEPTED);
        assertVerdict(
                Body.of("", "(LAbsent;)Ljava/lang/Number;", ALOAD, 0, ARETURN).in(V17), "NoClassDefFoundError");
    }

    @Test
    void lenientVerificationExcusesOnlyMissingClasses() {
        ClassHierarchy jdk = ClassHierarchy.of(name -> null);
        MethodInfo excused = onlyMethod(Body.of("", "(LAbsent;)Ljava/lang/Number;", ALOAD, 0, ARETURN));
        MethodInfo wrong = onlyMethod(Body.of("", "(Ljava/lang/String;)Ljava/lang/Number;", ALOAD, 0, ARETURN));
        assertThatCode(() -> BytecodeVerifier.verifyLeniently(excused, jdk)).doesNotThrowAnyException();
        assertThatThrownBy(() -> BytecodeVerifier.verifyLeniently(wrong, jdk))
                .isInstanceOf(VerificationException.class);
    }

    @Test
    void theMessageNamesMethodOffsetAndBothTypes() {
        byte[] bytes = Body.of("", "()I", ICONST_0, FCONST_0, IADD, IRETURN).in(V17);
        assertThatThrownBy(() -> Verdicts.verify(bytes))
                .hasMessageContainingAll("Sample.m()I", "offset 2", "iadd", "expected int", "found float");
    }

    @Test
    void typeStatesTellWhichSlotsHoldReferences() {
        TypeStates states = TypeStates.of(
                onlyMethod(Body.of("", "(Ljava/lang/String;)V", ICONST_0, ISTORE, 0, ACONST_NULL, RETURN)));
        assertThat(states.before(0).local(0).isReference()).isTrue();
        assertThat(states.before(2)).isNull();
        assertThat(states.before(4)).hasToString("locals [int], stack [null]");
    }

    @Test
    void theJdksOwnCollectionsPass() {
        try (ClassPath base = ClassPath.parse("jrt:/java.base")) {
            ClassHierarchy jdk = ClassHierarchy.of(base);
            List<String> names = base.classNames().stream()
                    .filter(name -> name.startsWith("java/util/concurrent/"))
                    .toList();
            assertThat(names).hasSizeGreaterThan(200).allSatisfy(name -> {
                ClassFile file = ClassFile.parse(base.read(name));
                BytecodeVerifier.verify(file, VerifierTypes.of(file, jdk));
            });
        }
    }

    private static MethodInfo onlyMethod(Body body) {
        return ClassFile.parse(body.in(V17)).methods().get(0);
    }

    private static void assertVerdict(byte[] bytes, String expected) {
        assertThat(Verdicts.ofJvm(bytes)).as("the JVM").isEqualTo(expected);
        assertThat(Verdicts.ours(bytes)).isEqualTo(expected);
    }
}
