package dev.unstack.conformance.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/** A sample in Java: its imports, then either statements or a whole class, whose tests or main method are run. */
public final class JavaSample {
    private static final Pattern CLASS =
            Pattern.compile("(?m)^(?:(?:public|final) )*(?:class|record|enum|interface) (\\w+)");
    private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");
    private static final Pattern IMPORTS = Pattern.compile("(?m)\\A(?:import .*\n|\n)*");
    private static final String MAIN_HEADING =
            "public class Statements { public static void main(String[] args) throws Exception {";

    private JavaSample() {}

    /** Compiles a sample into a folder, and returns the name of its class. */
    static String compile(String sample, Path folder, String classPath) throws IOException {
        String source = CLASS.matcher(sample).find()
                ? sample
                : IMPORTS.matcher(sample).replaceFirst("$0" + MAIN_HEADING) + "}}";
        String name = CLASS.matcher(source).results().findFirst().orElseThrow().group(1);
        Path file = Files.writeString(folder.resolve(name + ".java"), source);
        var messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        messages,
                        messages,
                        "-g",
                        "-proc:none",
                        "-cp",
                        classPath,
                        "-d",
                        folder.toString(),
                        file.toString());
        assertThat(status).as("javac's status, after%n%s", messages).isZero();
        return PACKAGE.matcher(source)
                        .results()
                        .map(found -> found.group(1) + ".")
                        .findFirst()
                        .orElse("")
                + name;
    }

    /** Runs the compiled sample that the argument names. */
    public static void main(String[] arguments) throws Throwable {
        Class<?> sample = Class.forName(arguments[0]);
        for (Method method : sample.getMethods()) {
            if (method.getName().equals("main")) {
                method.setAccessible(true);
                method.invoke(null, (Object) new String[0]);
                return;
            }
        }
        var results = new SummaryGeneratingListener();
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectClass(sample))
                                .configurationParameter("jqwik.reporting.onlyFailures", "true")
                                .build(),
                        results);
        if (results.getSummary().getTotalFailureCount() > 0) {
            throw results.getSummary().getFailures().get(0).getException();
        }
    }
}
