package dev.unstack.conformance;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Programs do what they do on the real JVM while the interpreters execute the JDK's code too. */
class JdkCodeTest {
    @TestFactory
    Stream<DynamicNode> programsThatLiveInTheJdk(@TempDir Path classes) throws IOException {
        return matchJava(Path.of("src/jdk"), classes);
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicNode> allOtherPrograms(@TempDir Path classes) throws IOException {
        return matchJava(Path.of("src/programs"), classes);
    }

    private static Stream<DynamicNode> matchJava(Path sources, Path classes) throws IOException {
        Guests.compile(sources, classes);
        return Guests.filesIn(sources, ".java").stream().map(Guests::stemOf).flatMap(name -> {
            Outcome expected = Guests.onJava(List.of("-cp", classes.toString(), name));
            return Stream.of(Mode.STACK, Mode.REGISTER_O2)
                    .map(mode -> dynamicTest(
                            name + " " + mode,
                            () -> Guests.inProcess(mode, true, classes.toString(), name)
                                    .assertSameAs(expected)));
        });
    }
}
