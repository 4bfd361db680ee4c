package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Libraries' own tests, run by JUnit as a guest program, end in every mode as they do on the real JVM. Some fail there,
 * for want of a file or a mocking library, and must then fail with the same exception.
 */
@Tag("slow")
class SuitesTest {
    private static final Path LIBRARIES = Path.of("target/suite-libraries");
    private static final String JUNIT = "junit-platform-console-standalone";

    @TempDir
    static Path folder;

    /**
     * Some test classes of a library. None of them opens a connection.
     *
     * @param jars the library, whose jar of tests is added, and what those need
     * @param classes matches their names after the package
     * @param passing how many tests must pass on java at least, so that a suite cannot dwindle unnoticed
     */
    private record Suite(List<String> jars, String inPackage, String classes, int passing) {
        List<String> testClasses() throws IOException {
            try (ZipFile jar = new ZipFile(pathOf(jars.get(0) + "-tests"))) {
                return jar.stream()
                        .map(ZipEntry::getName)
                        .filter(name -> name.endsWith(".class"))
                        .map(name -> name.substring(0, name.lastIndexOf('.')).replace('/', '.'))
                        .filter(name -> name.matches("\\Q" + inPackage + ".\\E(" + classes + ")"))
                        .sorted()
                        .toList();
            }
        }

        String classPath() {
            return Stream.of(List.of(jars.get(0) + "-tests"), jars, List.of(JUNIT))
                    .flatMap(List::stream)
                    .map(SuitesTest::pathOf)
                    .collect(Collectors.joining(File.pathSeparator, folder + File.pathSeparator, ""));
        }
    }

    @BeforeAll
    static void build() throws IOException {
        Guests.compile(Path.of("src/suites"), folder, "-cp", pathOf(JUNIT));
    }

    /** Each collection is serialised and read back, among much else. */
    @TestFactory
    Stream<DynamicNode> commonsCollections() throws IOException {
        return endsAsOnJava(new Suite(
                List.of("commons-collections4", "commons-lang3"),
                "org.apache.commons.collections4",
                "(bag|collection|comparators|functors|iterators|keyvalue|list|map|multimap|multiset|queue|set|trie)"
                        + "\\.(?!Abstract)\\w+Test",
                11_000));
    }

    /** Reflection, class loaders, and their collection. */
    @TestFactory
    Stream<DynamicNode> commonsBeanUtils() throws IOException {
        return endsAsOnJava(new Suite(
                List.of("commons-beanutils", "commons-collections", "commons-logging"),
                "org.apache.commons.beanutils",
                "(?!BeanMapT)(bugs\\.|locale\\.|converters\\.ClassReloader)?\\w*TestCase",
                750));
    }

    /** Threads, context class loaders, proxies and call stacks. */
    @TestFactory
    Stream<DynamicNode> commonsPool() throws IOException {
        return endsAsOnJava(new Suite(
                List.of("commons-pool2", "commons-lang3", "hamcrest"),
                "org.apache.commons.pool2",
                "impl\\.(CallStackTest|Test(EvictionTimer|PoolImplUtils|SoftReferenceObjectPool"
                        + "|GenericObjectPool(ClassLoaders|FactoryCreateFailure)|SynchronizedPooledObjectFactory))"
                        + "|proxy\\.\\w+JdkProxy",
                40));
    }

    /** Threads, serialisation and class loading. */
    @TestFactory
    Stream<DynamicNode> commonsLang() throws IOException {
        return endsAsOnJava(new Suite(
                List.of("commons-lang3", "hamcrest"),
                "org.apache.commons.lang3",
                "(concurrent\\.\\w+|SerializationUtils|ClassUtils|ThreadUtils)Test",
                240));
    }

    /** Logging: finding the caller, thread contexts, providers and serialised messages. */
    @TestFactory
    Stream<DynamicNode> log4j() throws IOException {
        return endsAsOnJava(new Suite(
                List.of("log4j-api", "commons-lang3", "assertj-core", "hamcrest"),
                "org.apache.logging.log4j",
                "(?!.*(Perf|AbstractSerial))[\\w.]+Test",
                640));
    }

    /** Logging: stack traces, appenders with threads, and serialised events. */
    @TestFactory
    Stream<DynamicNode> logback() throws IOException {
        return endsAsOnJava(new Suite(
                List.of("logback-classic", "logback-core", "logback-core-tests", "slf4j-api", "assertj-core"),
                "ch.qos.logback.classic",
                "((spi|pattern|jul)\\.)?(?!All|Package|Syslog|.*Perf)\\w+Test",
                100));
    }

    private static Stream<DynamicNode> endsAsOnJava(Suite suite) throws IOException {
        Set<String> expected = endings(suite, Guests::onJava);
        long passing =
                expected.stream().filter(line -> line.startsWith("SUCCESSFUL")).count();
        assertThat(passing).as("the tests that pass on java").isGreaterThanOrEqualTo(suite.passing());
        return Stream.of(dynamicContainer(
                expected.size() + " tests, of which " + passing + " pass",
                Stream.of(Mode.values())
                        .map(mode -> dynamicTest(mode.name(), () -> {
                            Set<String> actual = endings(suite, words -> Guests.asProcess(mode, words));
                            assertThat(actual.stream().filter(line -> !expected.contains(line)))
                                    .as("the tests that end otherwise")
                                    .isEmpty();
                            assertThat(actual.size()).as("the tests that end").isEqualTo(expected.size());
                        }))));
    }

    private static Set<String> endings(Suite suite, Function<List<String>, Outcome> launcher) throws IOException {
        Path file = Files.createTempFile(folder, "endings", ".txt");
        List<String> words = new ArrayList<>(List.of("-cp", suite.classPath(), "RunsTests", file.toString()));
        words.addAll(suite.testClasses());
        Outcome outcome = launcher.apply(words);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return new TreeSet<>(Files.readAllLines(file));
    }

    private static String pathOf(String jar) {
        return LIBRARIES.resolve(jar + ".jar").toString();
    }
}
