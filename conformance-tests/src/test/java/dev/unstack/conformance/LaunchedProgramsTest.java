package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file of {@code src/launched} does under the real launcher, with its options and its class-data archive, what it
 * does on {@code java}. Its comments may give {@code Options}, an {@code Environment} variable and a {@code JDK}.
 */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class LaunchedProgramsTest {
    private static final List<Mode> MODES = List.of(Mode.STACK, Mode.REGISTER_O2, Mode.MIXED, Mode.COMPILED);

    static List<Path> programs() throws IOException {
        return Guests.filesIn(Path.of("src/launched"), ".java");
    }

    @ParameterizedTest
    @MethodSource("programs")
    void matchesJava(Path file, @TempDir Path classes) throws IOException {
        String source = Files.readString(file);
        int jdk = Runtime.version().feature();
        assumeTrue(header(source, "JDK: from").stream().allMatch(first -> jdk >= Integer.parseInt(first)));
        assumeTrue(header(source, "JDK: up to").stream().allMatch(last -> jdk <= Integer.parseInt(last)));
        Guests.tool("javac", "-nowarn", "-d", classes.toString(), file.toString());
        List<String> program =
                Guests.join(header(source, "Options:"), List.of("-cp", classes.toString(), Guests.stemOf(file)));
        Map<String, String> variables = new HashMap<>(Map.of("JAVA_HOME", System.getProperty("java.home")));
        String[] variable = String.join(" ", header(source, "Environment:")).split("=", 2);
        if (variable.length == 2) {
            variables.put(variable[0], variable[1]);
        }

        Outcome expected =
                Guests.run(Guests.join(List.of(variables.get("JAVA_HOME") + "/bin/java"), program), variables);
        assertThat(expected.out()).isNotEmpty();
        for (Mode mode : MODES) {
            List<String> launcher = Guests.join(List.of("../unstack", "run"), mode.options());
            Guests.run(Guests.join(launcher, program), variables).assertSameAs(expected);
        }
    }

    private static List<String> header(String source, String key) {
        Matcher line = Pattern.compile("(?m)^// " + key + " (.*)").matcher(source);
        return line.find() ? List.of(line.group(1).split(" ")) : List.of();
    }
}
