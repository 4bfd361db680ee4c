package dev.unstack.verifier.fuzz.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.verifier.bytecode.ClassFiles;
import dev.unstack.verifier.fuzz.Listing;
import dev.unstack.verifier.generate.Feature;
import dev.unstack.verifier.generate.GeneratedProgram;
import dev.unstack.verifier.generate.GeneratorOptions;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;

class ReducerTest {
    private record Goal(Predicate<ClassFiles> test, boolean isOutOfTime) implements Reducer.Goal {
        @Override
        public boolean holdsFor(ClassFiles candidate) {
            return test.test(candidate);
        }

        @Override
        public String mainClass() {
            return GeneratedProgram.MAIN_CLASS;
        }
    }

    private static boolean holds(MethodInfo method, int opcode) {
        Bytecode code = method.requireCode();
        for (int offset = 0; offset < code.length(); offset = code.next(offset)) {
            if (code.operation(offset) == opcode) {
                return true;
            }
        }
        return false;
    }

    private static Predicate<ClassFiles> testMethodHolds(int opcode) {
        return classes ->
                classes.methods().stream().anyMatch(method -> method.name().equals("test") && holds(method, opcode));
    }

    private static ClassFiles firstProgram(Predicate<ClassFiles> wanted) {
        return LongStream.range(0, 1000)
                .mapToObj(seed -> new ClassFiles(GeneratedProgram.of(seed).classes()))
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    @ParameterizedTest
    @ValueSource(ints = {Opcodes.LMUL, Opcodes.TABLESWITCH, Opcodes.DUP2_X2, Opcodes.IASTORE})
    void keepsOneWantedInstructionAndLittleElse(int opcode) throws ClassNotFoundException {
        ClassFiles original = firstProgram(testMethodHolds(opcode));

        ClassFiles reduced = Reducer.reduce(original, new Goal(testMethodHolds(opcode), false));

        assertThat(reduced).matches(testMethodHolds(opcode));
        assertThat(original.instructionCount()).isGreaterThan(150);
        assertThat(reduced.instructionCount()).isLessThan(25);
        assertThat(verifiedByTheRealJvm(reduced).getDeclaredMethods()).hasSize(2);
    }

    @Test
    void aMethodLosesTheParametersAndTheResultThatNobodyNeeds() {
        Predicate<ClassFiles> isCalled =
                classes -> String.join("\n", Listing.of(classes)).contains("invokestatic Main.test(");
        ClassFiles original = firstProgram(classes -> classes.names().size() == 1);

        assertThat(Listing.of(original)).noneMatch(line -> line.endsWith("test()V"));
        assertThat(Listing.of(Reducer.reduce(original, new Goal(isCalled, false))))
                .anyMatch(line -> line.endsWith("static test()V"));
    }

    @ParameterizedTest
    @ValueSource(ints = {Opcodes.LMUL, Opcodes.TABLESWITCH})
    void inBatchesItTakesFewRounds(int opcode) throws ClassNotFoundException {
        Predicate<ClassFiles> isWanted =
                classes -> classes.methods().stream().anyMatch(method -> holds(method, opcode));
        BatchReducer reducer = new BatchReducer(firstProgram(isWanted), new Goal(classes -> true, false));

        int rounds = 0;
        for (List<ClassFiles> round = reducer.propose(100_000); !round.isEmpty(); round = reducer.propose(100_000)) {
            Map<Integer, Boolean> answers = new HashMap<>();
            round.forEach(candidate -> answers.put(answers.size(), isWanted.test(candidate)));
            reducer.learn(answers);
            rounds++;
        }

        assertThat(reducer.best()).matches(isWanted);
        assertThat(reducer.best().instructionCount()).isLessThan(12);
        assertThat(rounds).isLessThan(15);
        verifiedByTheRealJvm(reducer.best());
    }

    @Test
    void noAttributeNamesAClassThatIsGone() {
        ClassFiles original = new ClassFiles(GeneratedProgram.of(
                        1, GeneratorOptions.DEFAULT.with(Feature.NESTED_CLASSES).forRelease(17))
                .classes());

        ClassFiles reduced = Reducer.reduce(original, new Goal(classes -> true, false));

        assertThat(new String(original.get("Main"), StandardCharsets.ISO_8859_1))
                .contains("NestMembers", "Main$");
        assertThat(reduced.names()).containsExactly("Main");
        assertThat(new String(reduced.get("Main"), StandardCharsets.ISO_8859_1))
                .doesNotContain("NestMembers", "InnerClasses", "Main$");
    }

    @Test
    void outOfTimeItReturnsWhatItWasGiven() {
        ClassFiles original = firstProgram(classes -> true);

        assertThat(Reducer.reduce(original, new Goal(classes -> true, true))).isSameAs(original);
    }

    private static Class<?> verifiedByTheRealJvm(ClassFiles classes) throws ClassNotFoundException {
        ClassLoader loader = new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String name) {
                return defineClass(name, classes.get(name), 0, classes.get(name).length);
            }
        };
        return Class.forName(GeneratedProgram.MAIN_CLASS, true, loader);
    }
}
