package dev.unstack.conformance;

import static dev.unstack.conformance.Guests.matchesJava;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.RawOpcodes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.machine.Machine;
import dev.unstack.verifier.Guest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.Opcodes;

/** Each file of {@code src/programs} and {@code src/bytecode} does in every mode what it does on the real JVM. */
class ProgramsTest {
    private static final Path PROGRAMS = Path.of("src/programs");
    private static final Path BYTECODE = Path.of("src/bytecode");

    @TempDir
    static Path classes;

    @BeforeAll
    static void build() throws IOException {
        Guests.compile(PROGRAMS, classes);
        Guests.compile(BYTECODE, classes);
        for (Path source : Guests.filesIn(BYTECODE, ".j")) {
            for (var assembled :
                    BytecodeAssembler.assemble(Files.readString(source)).entrySet()) {
                Path file = classes.resolve(assembled.getKey() + ".class");
                Files.createDirectories(file.getParent());
                Files.write(file, assembled.getValue());
            }
        }
    }

    @TestFactory
    Stream<DynamicNode> programs() throws IOException {
        return Guests.filesIn(PROGRAMS, ".java").stream()
                .map(file -> matchesJava(classes.toString(), Guests.stemOf(file)));
    }

    @TestFactory
    Stream<DynamicNode> bytecodeThatJavacDoesNotEmit() throws IOException {
        return Guests.filesIn(BYTECODE, ".j").stream()
                .map(file -> matchesJava(classes.toString(), "CallEach", Guests.stemOf(file)));
    }

    /** The reference is held to the real JVM above. */
    @TestFactory
    @Tag("slow")
    Stream<DynamicNode> onTheOtherMachines() throws IOException {
        Stream<DynamicNode> programs =
                Guests.filesIn(PROGRAMS, ".java").stream().map(file -> matchesStack(Guests.stemOf(file)));
        return Stream.concat(
                programs,
                Guests.filesIn(BYTECODE, ".j").stream().map(file -> matchesStack("CallEach", Guests.stemOf(file))));
    }

    private static DynamicNode matchesStack(String mainClass, String... arguments) {
        return DynamicTest.dynamicTest(mainClass + " " + String.join(" ", arguments), () -> {
            try (ClassPath path = ClassPath.of(List.of(classes))) {
                Guest guest = Guest.of(path, mainClass, arguments);
                String expected = guest.runOnStack().output();
                for (String machine : List.of("stack-opt", "accumulator", "two-address", "register-4")) {
                    for (Level level : List.of(Level.O1, Level.O2)) {
                        assertThat(guest.run(Machine.named(machine), TranslationOptions.at(level))
                                        .output())
                                .as("%s %s", machine, level)
                                .isEqualTo(expected);
                    }
                }
            }
        });
    }

    @TestFactory
    DynamicNode linkingAfterSeparateCompilation(@TempDir Path folder) throws IOException {
        Guests.compile(Path.of("src/linking/client"), folder, "-sourcepath", "src/linking/before", "-implicit:none");
        Guests.compile(Path.of("src/linking/after"), folder);
        return matchesJava(folder.toString(), "Client");
    }

    @TestFactory
    DynamicNode aClassThatIsOutOfReach(@TempDir Path folder) throws IOException {
        Guests.compile(Path.of("src/packages"), folder);
        return matchesJava(folder.toString(), "Outsider");
    }

    @TestFactory
    @EnabledForJreRange(minVersion = 25)
    DynamicNode newerLanguage(@TempDir Path folder) throws IOException {
        Guests.compile(Path.of("src/jdk25"), folder);
        return matchesJava(folder.toString(), "NewerLanguage");
    }

    @Test
    void togetherTheyHoldEveryOpcode() throws IOException {
        var missing = new BitSet();
        missing.set(Opcodes.NOP, RawOpcodes.JSR_W + 1);
        for (Path file : Guests.filesIn(classes, ".class")) {
            for (MethodInfo method : ClassPath.readClassFile(file).methods()) {
                Bytecode code = method.code();
                for (int offset = 0; code != null && offset < code.length(); offset = code.next(offset)) {
                    missing.clear(code.u1(offset));
                }
            }
        }
        assertThat(missing.stream()).isEmpty();
    }
}
