package dev.unstack.conformance.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.unstack.verifier.cli.Main;
import dev.unstack.verifier.run.EngineJvm;
import dev.unstack.verifier.run.HostJvm;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.Executable;

/**
 * The samples of one page, which run in order in one folder. The first word of a fence says what is done with it.
 *
 * <ul>
 *   <li>{@code console}: each line that starts with {@code $ ./unstack} is run, and must print the lines after it, if
 *       there are any. It must exit with 0, or with N if it ends in {@code # exit N}.
 *   <li>{@code java}: see {@link JavaSample}. It must print what an {@code output} fence after it holds.
 *   <li>A fence with {@code file=NAME} is saved for the samples after it. Any other fence is left alone.
 * </ul>
 *
 * <p>In what is to be printed, {@code ...} stands for any text, and on a line of its own for any lines.
 */
final class ManualPage {
    private static final Pattern FILE_NAME = Pattern.compile("file=(\\S+)");
    private static final Pattern COMMAND = Pattern.compile("\\$ \\./unstack ?(.*?)(?: +# (?:exit (\\d+))?.*)?");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");
    private static final String CLASS_PATH = Arrays.stream(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));

    private final Path page;
    private final Path folder;

    ManualPage(Path page, Path folder) {
        this.page = page;
        this.folder = folder;
    }

    /** Tests are made for all the page before any runs, so a file is saved by the test of the next sample. */
    List<DynamicTest> samples() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        List<FencedCodeBlock> fences = fences();
        Map<String, String> files = new LinkedHashMap<>();
        for (int i = 0; i < fences.size(); i++) {
            FencedCodeBlock fence = fences.get(i);
            Matcher fileName = FILE_NAME.matcher(fence.getInfo());
            if (fileName.find()) {
                files.put(fileName.group(1), fence.getLiteral());
            } else if (fence.getInfo().equals("console")) {
                for (String session : fence.getLiteral().split("(?m)^(?=\\$ )")) {
                    tests.add(test(session, Map.copyOf(files), () -> runCommand(session)));
                }
            } else if (fence.getInfo().equals("java")) {
                boolean hasOutput =
                        i + 1 < fences.size() && fences.get(i + 1).getInfo().equals("output");
                String expected = hasOutput ? fences.get(i + 1).getLiteral() : "";
                tests.add(
                        test("java, fence " + (i + 1), Map.copyOf(files), () -> runJava(fence.getLiteral(), expected)));
            }
        }
        return tests;
    }

    private DynamicTest test(String title, Map<String, String> files, Executable sample) {
        return dynamicTest(page.getFileName() + ": " + title.lines().findFirst().orElseThrow(), () -> {
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.createDirectories(folder.resolve(file.getKey()).getParent());
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
            sample.execute();
        });
    }

    private List<FencedCodeBlock> fences() throws IOException {
        List<FencedCodeBlock> fences = new ArrayList<>();
        Parser.builder().build().parse(Files.readString(page)).accept(new AbstractVisitor() {
            @Override
            public void visit(FencedCodeBlock fence) {
                fences.add(fence);
            }
        });
        return fences;
    }

    /** The files that a page's relative links and images name. */
    static List<Path> linkedFrom(Path page) throws IOException {
        List<URI> addresses = new ArrayList<>();
        Parser.builder().build().parse(Files.readString(page)).accept(new AbstractVisitor() {
            @Override
            public void visit(Link link) {
                addresses.add(URI.create(link.getDestination()));
            }

            @Override
            public void visit(Image image) {
                addresses.add(URI.create(image.getDestination()));
            }
        });
        return addresses.stream()
                .filter(address -> !address.isAbsolute() && !address.getPath().isEmpty())
                .map(address -> page.resolveSibling(address.getPath()))
                .toList();
    }

    private void runCommand(String session) throws IOException, InterruptedException {
        String[] lineAndOutput = session.split("\n", 2);
        Matcher line = COMMAND.matcher(lineAndOutput[0]);
        assertThat(line.matches())
                .as("%s: '%s' runs ./unstack", page, lineAndOutput[0])
                .isTrue();
        List<String> command = EngineJvm.command(List.of("-XX:TieredStopAtLevel=1"), CLASS_PATH, Main.class);
        WORD.matcher(line.group(1))
                .results()
                .forEach(word -> command.add(WORD.matcher(word.group()).replaceFirst("$1$2$3")));
        run(lineAndOutput[0], command, line.group(2) == null ? 0 : Integer.parseInt(line.group(2)), lineAndOutput[1]);
    }

    /** The JVM gets no flag that the library could depend on. */
    private void runJava(String sample, String expected) throws IOException, InterruptedException {
        String classPath = folder + File.pathSeparator + CLASS_PATH;
        String className = JavaSample.compile(sample, folder, classPath);
        String java = HostJvm.current().java().toString();
        run(
                sample,
                List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, JavaSample.class.getName(), className),
                0,
                expected);
    }

    private void run(String sample, List<String> command, int status, String expected)
            throws IOException, InterruptedException {
        Ended ended = Ended.run(command, folder);
        String printed = ended.printed();
        assertThat(ended.status())
                .as("%s: the status of %s, which printed%n%s", page, sample, printed)
                .isEqualTo(status);
        assertThat(expected.isBlank() || matches(expected, printed))
                .withFailMessage("%s: %s%nshould print%n%s%nbut printed%n%s", page, sample, expected, printed)
                .isTrue();
    }

    static boolean matches(String expected, String printed) {
        StringBuilder pattern = new StringBuilder();
        for (String line :
                expected.stripTrailing().lines().map(String::stripTrailing).toList()) {
            pattern.append(
                    line.strip().equals("...")
                            ? "(?s:.*?)(?m:^|\\z)"
                            : Pattern.quote(line).replace("...", "\\E.*\\Q") + "\n");
        }
        String lines =
                printed.stripTrailing().lines().map(String::stripTrailing).collect(Collectors.joining("\n", "", "\n"));
        return lines.matches(pattern.toString());
    }
}
