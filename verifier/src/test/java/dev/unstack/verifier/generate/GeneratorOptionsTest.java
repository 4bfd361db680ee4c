package dev.unstack.verifier.generate;

import static dev.unstack.verifier.generate.GeneratorOptions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;

class GeneratorOptionsTest {
    private static final GeneratorOptions RICH_IN_CLASSES =
            DEFAULT.with(Feature.INTERFACES, Feature.NESTED_CLASSES, Feature.ENUMS, Feature.OWN_EXCEPTIONS);

    /** Defines classes on the real JVM, which verifies them. */
    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super(getPlatformClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name.replace('.', '/'));
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    private static List<GeneratedProgram> programs(int count, GeneratorOptions options) {
        return LongStream.range(0, count)
                .mapToObj(seed -> GeneratedProgram.of(seed, options))
                .toList();
    }

    private static String run(Map<String, byte[]> classes, String mainClass) throws ReflectiveOperationException {
        Class<?> main = new Loader(classes).loadClass(mainClass);
        String result = (String) main.getMethod(GeneratedProgram.ENTRY_METHOD).invoke(null);
        assertThat(result).doesNotContain("VerifyError", "ClassFormatError");
        return result;
    }

    private static String run(GeneratedProgram program) throws ReflectiveOperationException {
        return run(program.classes(), program.mainClass());
    }

    private static Stream<ClassNode> classesOf(GeneratedProgram program) {
        return program.classes().values().stream().map(bytes -> {
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, 0);
            return node;
        });
    }

    private static Stream<Integer> opcodesOf(GeneratedProgram program) {
        return classesOf(program)
                .flatMap(node -> node.methods.stream())
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .map(AbstractInsnNode::getOpcode);
    }

    @ParameterizedTest
    @EnumSource
    void aFeatureCanBeSwitchedOnAndOff(Feature feature) throws ReflectiveOperationException {
        for (GeneratedProgram program : programs(4, DEFAULT.with(feature))) {
            assertThat(program.features()).contains(feature);
            run(program);
        }
        assertThat(programs(10, DEFAULT.without(feature)))
                .noneMatch(program -> program.features().contains(feature));
    }

    @Test
    void aProgramWithEveryFeatureSwitchedOffStillRuns() throws ReflectiveOperationException {
        for (GeneratedProgram program : programs(20, DEFAULT.without(Feature.values()))) {
            assertThat(program.classes()).containsOnlyKeys("Main");
            assertThat(opcodesOf(program)).doesNotContain(Opcodes.TABLESWITCH, Opcodes.MONITORENTER, Opcodes.NEWARRAY);
            run(program);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 6, 7, 8, 11, 17})
    void everyClassHasTheVersionOfTheRelease(int release) throws ReflectiveOperationException {
        for (GeneratedProgram program : programs(10, RICH_IN_CLASSES.forRelease(release))) {
            assertThat(classesOf(program)).allMatch(node -> (node.version & 0xFFFF) == 44 + release);
            run(program);
        }
    }

    @Test
    void theJvmTakesTheClassesForWhatTheyAreMeantToBe() throws ReflectiveOperationException {
        GeneratedProgram program =
                GeneratedProgram.of(1, RICH_IN_CLASSES.with(Feature.RECORDS).inPackage("a.b"));
        Loader loader = new Loader(program.classes());

        assertThat(loader.loadClass("a.b.Main$Kind").getEnumConstants()).hasSize(3);
        assertThat(loader.loadClass("a.b.Main$Pair").getRecordComponents()).hasSize(2);
        assertThat(loader.loadClass("a.b.Main$Base$Inner").getCanonicalName()).isEqualTo("a.b.Main.Base.Inner");
        assertThat(loader.loadClass("a.b.Main$Base").getNestHost().getName()).isEqualTo(program.mainClass());
    }

    @Test
    void withoutExceptionDetailsNoNameOrLineNumberReachesTheResult() throws ReflectiveOperationException {
        GeneratorOptions options = RICH_IN_CLASSES.with(Feature.ARRAYS).without(Feature.EXCEPTION_DETAILS);
        for (GeneratedProgram program : programs(40, options)) {
            Map<String, String> names = new HashMap<>();
            program.classes().keySet().forEach(name -> names.put(name, "C" + names.size()));
            Map<String, byte[]> obfuscated = new HashMap<>();
            program.classes().forEach((name, bytes) -> {
                ClassWriter writer = new ClassWriter(0);
                new ClassReader(bytes)
                        .accept(
                                new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, names)),
                                ClassReader.SKIP_DEBUG);
                obfuscated.put(names.get(name), writer.toByteArray());
            });

            assertThat(run(obfuscated, names.get("Main")))
                    .isEqualTo(run(program))
                    .isEqualTo(run(GeneratedProgram.of(program.seed(), options.inPackage("some.where"))));
        }
    }

    /** ASM turns dead code into {@code nop}s, so this also shows that there is none. */
    @Test
    void codeLikeJavacsHasNoInstructionThatJavacNeverEmits() throws ReflectiveOperationException {
        for (GeneratedProgram program : programs(150, DEFAULT.likeJavac())) {
            assertThat(opcodesOf(program)).doesNotContain(Opcodes.NOP, Opcodes.SWAP, Opcodes.JSR);
            run(program);
        }
    }

    @Test
    void optionsThatNoProgramCanMeetAreRefused() {
        assertThatThrownBy(() -> DEFAULT.with(Feature.INTERFACES).without(Feature.OBJECTS))
                .isInstanceOf(BadInputException.class)
                .hasMessage("interfaces is switched on, but objects is switched off");
        assertThatThrownBy(() -> DEFAULT.with(Feature.RECORDS).forRelease(11))
                .hasMessage("records cannot be had in release 11");
        assertThatThrownBy(() -> DEFAULT.with(Feature.RECORDS, Feature.SUBROUTINES))
                .hasMessage("records cannot be had in release 5, which subroutines need");
        assertThatThrownBy(() -> DEFAULT.with(Feature.SHUFFLES).likeJavac())
                .hasMessage("shuffles cannot be had in code like javac's");
        assertThatThrownBy(() -> DEFAULT.forRelease(4)).hasMessage("the release must be from 5 to 25, not 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "a..b", "../a", "a.", "1a", "java", "java.util"})
    void aNameThatNoPackageCanHaveIsRefused(String name) {
        assertThatThrownBy(() -> DEFAULT.inPackage(name)).hasMessageContaining("'" + name + "'");
    }
}
