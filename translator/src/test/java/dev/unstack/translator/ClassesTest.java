package dev.unstack.translator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.SourceCompiler;
import dev.unstack.translator.testing.BytecodeSource;
import dev.unstack.translator.testing.Samples;
import dev.unstack.translator.text.IrPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassesTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeInputs() throws IOException {
        Path source = Files.writeString(folder.resolve("Shapes.java"), """
                package demo;
                class Shapes {
                    static int area(int side) { return side * side; }
                    static int scale(int a) { return a; }
                    static long scale(long a) { return a; }
                    static class Inner { void touch() {} }
                }
                """);
        SourceCompiler.compile(source, List.of()).writeTo(folder.resolve("my classes"));
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, "my%20classes/");
        try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("shapes.jar")), manifest)) {
            jar.putNextEntry(new JarEntry("demo/Shapes.class"));
            Files.copy(folder.resolve("my classes/demo/Shapes.class"), jar);
        }
        Files.writeString(folder.resolve("shapes.ir"), Samples.document("()V", "entry:\nreturn\n"));
        Files.writeString(folder.resolve("notes.txt"), "no classes here");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Shapes.java", "my classes", "my classes/demo", "my classes/demo/Shapes.class", "shapes.jar"})
    void everyKindOfInputGivesTheSameIr(String input) {
        try (Classes classes = Classes.open(folder.resolve(input))) {
            assertThat(IrPrinter.method(classes.lift("Shapes.area"), false)).isEqualTo("""
                    method static area(I)I {
                    b0(%side.0: int):
                        %1 = imul %side.0, %side.0
                        return %1
                    }
                    """);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"my classes/demo/Shapes.class", "shapes.jar"})
    void neighboursAndDependenciesAreLibraries(String input) {
        try (Classes classes = Classes.open(folder.resolve(input))) {
            assertThat(classes.names()).containsExactly("demo/Shapes");
            assertThat(classes.isGuest("demo/Shapes$Inner")).isTrue();
            assertThat(classes.isGuest("java/lang/String")).isFalse();
            assertThat(classes.find("demo/Shapes")).isSameAs(classes.get("demo.Shapes"));
        }
    }

    @Test
    void irTextIsAnInput() {
        try (Classes classes = Classes.open(folder.resolve("shapes.ir"))) {
            assertThat(classes.get("Sample").sourceFile()).isEqualTo("shapes.ir");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "demo.Shapes.area, demo/Shapes.area(I)I",
        "demo/Shapes.area, demo/Shapes.area(I)I",
        "Shapes.scale(J), demo/Shapes.scale(J)J",
        "Shapes.Inner.touch, demo/Shapes$Inner.touch()V",
        "Inner.<init>, demo/Shapes$Inner.<init>()V"
    })
    void aMethodGoesBySeveralNames(String name, String expected) {
        try (Classes classes = Classes.open(folder.resolve("my classes"))) {
            assertThat(classes.method(name)).hasToString(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "area, such as Class.name",
        "hapes.area, no class hapes",
        "Shapes.aera, 'it has <init>, area, scale'",
        "Shapes.scale, ambiguous"
    })
    void aWrongNameIsExplained(String name, String explanation) {
        try (Classes classes = Classes.open(folder.resolve("my classes"))) {
            assertThatThrownBy(() -> classes.method(name))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(explanation);
        }
    }

    @ParameterizedTest
    @CsvSource({"absent.jar, no such file", "notes.txt, no classes found"})
    void aUselessInputIsNamed(String input, String cause) {
        assertThatThrownBy(() -> Classes.open(folder.resolve(input)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(input, cause);
    }

    @Test
    void bytecodeThatDoesNotVerifyIsNotLifted() throws IOException {
        Path file = Files.write(
                folder.resolve("Sample.class"),
                BytecodeSource.method("()I", "fconst_0; ireturn").owner().bytes());

        try (Classes classes = Classes.open(file)) {
            assertThatThrownBy(() -> classes.lift("Sample.run"))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("run");
        }
    }
}
