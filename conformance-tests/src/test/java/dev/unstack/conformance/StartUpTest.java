package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.cli.Main;
import dev.unstack.verifier.run.EngineJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What shortens the start of a program takes effect, and ends again. Neither shows in a result. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class StartUpTest {
    @TempDir
    static Path classes;

    @BeforeAll
    static void build() throws IOException {
        Path tiers = Files.writeString(classes.resolve("Tiers.java"), """
                import com.sun.management.HotSpotDiagnosticMXBean;
                import java.lang.management.ManagementFactory;

                public class Tiers {
                    public static void main(String[] args) throws InterruptedException {
                        var hotSpot = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
                        String limit;
                        while ((limit = hotSpot.getVMOption("TieredStopAtLevel").getValue()).equals("2")) {
                            Thread.sleep(20);
                        }
                        System.out.print(limit);
                    }
                }
                """);
        Path hot = Files.writeString(classes.resolve("Hot.java"), """
                public class Hot {
                    static int twice(int value) { return 2 * value; }
                    public static void main(String[] args) {
                        for (int i = 0; i < 20_000; i++) twice(i);
                    }
                }
                """);
        Guests.tool("javac", "-d", classes.toString(), tiers.toString(), hot.toString());
    }

    @Test
    void theHostsOptimisingCompilerIsLetGoOnceTheProgramIsSteady() throws IOException {
        assertThat(run(List.of(), "Tiers").out()).isEqualTo("4");
    }

    @Test
    void theLightCompilerStandsInUnlessACompilerIsNamed() throws IOException {
        assertThat(run(List.of(), "-XX:+PrintCompilation", "Hot").err()).containsPattern("client +Hot");
        assertThat(run(List.of(), "-XX:+PrintCompilation", "-server", "Hot").err())
                .containsPattern("server +Hot.twice");
    }

    @Test
    void thereIsNoSuchPhaseWhereTheUserHasChosenTheTiers() throws IOException {
        assertThat(run(List.of("-XX:TieredStopAtLevel=4"), "-XX:+PrintCompilation", "Hot")
                        .err())
                .containsPattern("server +Hot.twice");
    }

    /** The JDK leaves all its forms out of an archive, in silence, if it dislikes one line of the launcher's list. */
    @Test
    @Tag("slow")
    void theLaunchersArchiveHasTheFormsOfMethodHandles() {
        String trace = "-Djava.lang.invoke.MethodHandle.TRACE_RESOLVE=true";
        Outcome traced = Guests.run(List.of("../unstack", "run", trace, "-cp", classes.toString(), "Hot"), Map.of());
        assertThat(traced.out()).contains("invokeExact_MT L5_V (success)");
    }

    private static Outcome run(List<String> jvmOptions, String... words) throws IOException {
        List<String> command = EngineJvm.command(jvmOptions, System.getProperty("java.class.path"), Main.class);
        command.addAll(List.of("run", "-cp", classes.toString()));
        command.addAll(List.of(words));
        return Guests.run(command, Map.of());
    }
}
