package dev.unstack.conformance.passes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.translator.Classes;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.PassCatalog;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.text.IrPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every {@link PassCase} under {@code src/passes}. With {@code -Dbless}, it rewrites their expected IR. */
class PassFilesTest {
    private static final Path ROOT = Path.of("src", "passes");

    static List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void passesLeaveTheExpectedIr(Path file) throws IOException {
        PassCase test = PassCase.read(file);
        try (Classes classes = Classes.open(file)) {
            Function function = classes.lift("Test.f");
            new Translator(optionsOf(test), classes).optimise(function);
            List<String> ir = IrPrinter.method(function, false).lines().toList();
            if (System.getProperty("bless") != null) {
                test.bless(ir);
            }
            assertThat(ir).as("%s", file).isEqualTo(PassCase.read(file).expectedIr());
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void callsGiveWhatTheyGiveOnTheRealJvm(Path file) throws IOException {
        PassCase test = PassCase.read(file);
        assertThat(test.calls()).isNotEmpty();
        try (Classes classes = Classes.open(file)) {
            for (PassCase.Call call : test.calls()) {
                var outcomes = new Outcomes(classes, "Test", "f", call.arguments());
                assertThat(List.of(
                                outcomes.onHost(),
                                outcomes.onRegisterMachine(optionsOf(test)),
                                outcomes.onRegisterMachine(
                                        TranslationOptions.at(Level.O2).withChecks(true))))
                        .as("%s, f%s on the host, after the passes and at -O2", file, call.arguments())
                        .containsOnly(call.outcome());
            }
        }
    }

    @Test
    void everyPassHasAFolderOfCases() {
        assertThat(PassCatalog.standard().names())
                .allSatisfy(name -> assertThat(ROOT.resolve(name)).isNotEmptyDirectory());
    }

    private static TranslationOptions optionsOf(PassCase test) {
        return TranslationOptions.at(Level.O2)
                .withPasses(PassCatalog.standard().select(test.passNames()))
                .withChecks(true);
    }
}
