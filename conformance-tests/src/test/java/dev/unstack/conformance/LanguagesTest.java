package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Programs in other languages, with their runtime libraries as guest code. Their compilers run on the real JVM. */
@Tag("slow")
class LanguagesTest {
    private static final String JARS = "target/language-libraries/*";
    private static final List<Mode> MODES = List.of(Mode.values());

    @TempDir
    Path classes;

    @TestFactory
    DynamicNode kotlin() {
        compile(
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                "-no-stdlib",
                "-no-reflect",
                "-cp",
                "target/language-libraries/kotlin-stdlib.jar",
                "src/languages/shapes.kt");
        return Guests.matchesJavaAsProcess(MODES, "-cp", classes + File.pathSeparator + JARS, "ShapesKt");
    }

    @TestFactory
    DynamicNode scala() {
        compile("scala.tools.nsc.Main", "-usejavacp", "src/languages/Terms.scala");
        return Guests.matchesJavaAsProcess(MODES, "-cp", classes + File.pathSeparator + JARS, "Terms");
    }

    @TestFactory
    DynamicNode clojure() {
        return Guests.matchesJavaAsProcess(MODES, "-cp", JARS, "clojure.main", "src/languages/inventory.clj");
    }

    @TestFactory
    DynamicNode groovy() {
        return Guests.matchesJavaAsProcess(
                MODES,
                "-cp",
                "target/language-libraries/groovy.jar",
                "groovy.ui.GroovyMain",
                "src/languages/staff.groovy");
    }

    /** Other compilers emit what javac never does, and a sample program meets little of it. */
    @TestFactory
    DynamicNode everyClassOfTheirLibrariesIsVerifiedAsOnJava() throws IOException {
        Guests.compile(Path.of("src/languages"), classes);
        return Guests.matchesJavaAsProcess(
                List.of(Mode.STACK),
                "-cp",
                classes + File.pathSeparator + JARS,
                "LinkEach",
                "target/language-libraries/scala-library.jar",
                "target/language-libraries/kotlin-stdlib.jar",
                "target/language-libraries/clojure.jar");
    }

    private void compile(String compiler, String... arguments) {
        List<String> command = new ArrayList<>(List.of("-cp", JARS, compiler, "-d", classes.toString()));
        command.addAll(List.of(arguments));
        Outcome outcome = Guests.onJava(command);
        assertThat(outcome.status()).as(outcome.err()).isZero();
    }
}
