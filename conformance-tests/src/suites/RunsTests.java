import java.io.PrintStream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Takes a file and the names of test classes. Writes a line for each test: how it ended, a tab, and its id. */
public class RunsTests {
    public static void main(String[] arguments) throws Exception {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (int i = 1; i < arguments.length; i++) {
            request.selectors(DiscoverySelectors.selectClass(arguments[i]));
        }
        try (PrintStream endings = new PrintStream(arguments[0], "UTF-8")) {
            LauncherFactory.create().execute(request.build(), new TestExecutionListener() {
                @Override
                public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                    if (test.isTest() || result.getThrowable().isPresent()) {
                        String thrown = result.getThrowable().map(e -> " " + e.getClass().getName()).orElse("");
                        endings.println(result.getStatus() + thrown + "\t" + test.getUniqueId());
                        result.getThrowable().ifPresent(Throwable::printStackTrace);
                    }
                }
            });
        }
        // Some tests leave threads running.
        System.exit(0);
    }
}
