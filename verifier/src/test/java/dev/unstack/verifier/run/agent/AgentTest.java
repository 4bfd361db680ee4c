package dev.unstack.verifier.run.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentTest {
    @TempDir
    Path folder;

    /** Gives a native method, which HotSpot's compilers also know by name, a body. */
    public static final class StoppedClock implements Preparation {
        @Override
        public List<Patch> prepare(String argument) {
            Long time = (long) argument.length();
            return List.of(Patch.before("java.lang.System", "nanoTime(", invocation -> invocation.returns(time)));
        }
    }

    static final class ReadsTheClock {
        public static void main(String[] arguments) {
            long sum = 0;
            for (int i = 0; i < 3_000_000; i++) {
                sum += System.nanoTime();
            }
            System.out.print(sum);
        }
    }

    static final class LooksAround {
        public static void main(String[] arguments) throws IOException {
            ClassLoader loader = ClassLoader.getSystemClassLoader();
            System.out.println(Collections.list(loader.getResources("META-INF/MANIFEST.MF")));
            System.out.println(loader.getResource("org/objectweb/asm/Type.class"));
            System.out.println(loader.getResource("dev/unstack/verifier/run/agent/Premain.class"));
            System.out.println(new TreeMap<>(System.getProperties()));
            System.out.println(Arrays.toString(loader.getDefinedPackages()));
            System.out.println(Thread.activeCount());
            System.out.println(Arrays.toString(new Throwable().getStackTrace()));
            System.out.println(Object.class.getModule().isOpen("java.lang", loader.getUnnamedModule()));
        }
    }

    @Test
    void patchesHoldFromTheStartAndInHotCode() throws Exception {
        assertThat(outputOf(ReadsTheClock.class, agentOptions("é=, "))).isEqualTo("12000000");
    }

    @Test
    void theProgramSeesNothingOfTheAgent() throws Exception {
        assertThat(outputOf(LooksAround.class, agentOptions(""))).isEqualTo(outputOf(LooksAround.class, List.of()));
    }

    public static final class OwnLoader extends ClassLoader {
        public OwnLoader(ClassLoader parent) {
            super(parent);
        }

        public static void main(String[] arguments) {
            System.out.print(getSystemClassLoader().getClass().getSimpleName() + " " + System.nanoTime());
        }
    }

    @Test
    void aProgramMayHaveItsOwnSystemLoaderAndFewModules() throws Exception {
        List<String> others = new ArrayList<>(Patches.CLOCK_OPTIONS);
        others.addAll(List.of("-Djava.system.class.loader=" + OwnLoader.class.getName(), "--limit-modules=java.base"));
        List<String> options =
                Agent.in(folder).options(List.of(new Preparation.Request(StoppedClock.class, "four")), others, false);

        assertThat(outputOf(OwnLoader.class, options)).isEqualTo("OwnLoader 4");
    }

    private List<String> agentOptions(String argument) throws IOException {
        return Agent.in(Files.createDirectory(folder.resolve("with space")))
                .options(List.of(new Preparation.Request(StoppedClock.class, argument)));
    }

    private static String outputOf(Class<?> main, List<String> options) throws Exception {
        Path classes =
                Path.of(main.getProtectionDomain().getCodeSource().getLocation().toURI());
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(options);
        command.addAll(List.of("-cp", classes.toString(), main.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
