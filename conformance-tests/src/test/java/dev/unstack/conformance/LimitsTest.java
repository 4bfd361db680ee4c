package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.SourceCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What cannot be matched is refused or named, as {@code docs/limits.md} says, and never run wrongly. */
class LimitsTest {
    private static final String MAIN = "method public static main ([Ljava/lang/String;)V ";

    @ParameterizedTest
    @EnumSource
    void monitorsLeftOutOfOrderAreRefused(Mode mode) {
        Map<String, byte[]> classes = BytecodeAssembler.assemble("class Crossed 61 java/lang/Object\n" + MAIN
                + "aload 0 monitorenter ldc \"inner\" monitorenter "
                + "aload 0 monitorexit ldc \"inner\" monitorexit return");
        try (VirtualMachine vm = mode.newVm(VmOptions.of(classes::get))) {
            Exit exit = vm.runMain("Crossed", List.of());
            assertThat(exit.ending()).isEqualTo(Exit.Ending.REFUSED);
            assertThat(exit.cause()).hasMessageContainingAll("Crossed.main", "another order");
        }
    }

    @Test
    void aHierarchyAtTheLimitRuns() {
        try (VirtualMachine vm = Mode.REGISTER_O2.newVm(VmOptions.of(chainOf(ClassHierarchy.MAX_DEPTH)))) {
            assertThat(vm.runMain("C1", List.of())).isEqualTo(new Exit(Exit.Ending.FINISHED, 0, null, null));
        }
    }

    @Test
    void aHierarchyPastTheLimitIsRefused() {
        try (VirtualMachine vm = Mode.STACK.newVm(VmOptions.of(chainOf(ClassHierarchy.MAX_DEPTH + 1)))) {
            assertThatThrownBy(() -> vm.runMain("C1", List.of()))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("C1", "limit of " + ClassHierarchy.MAX_DEPTH);
        }
    }

    /** C1 extends C2, and so on. */
    private static ClassSource chainOf(int length) {
        return name -> {
            int number = Integer.parseInt(name.substring(1));
            String superclass = number == length ? "java/lang/Object" : "C" + (number + 1);
            return BytecodeAssembler.assemble("class " + name + " 61 " + superclass + "\n" + MAIN + "return")
                    .get(name);
        };
    }

    @Test
    void aClassInAGuestsModuleLayerIsAGuest(@TempDir Path folder) throws IOException {
        Path sources = Files.createDirectories(folder.resolve("sources/plugin"));
        Files.writeString(sources.resolveSibling("module-info.java"), "module plugin {}");
        Files.writeString(sources.resolve("Part.java"), "package plugin; class Part {}");
        Guests.compile(sources.getParent(), folder.resolve("plugin"));
        ClassSource host = SourceCompiler.compile(Path.of("Host.java"), """
                import java.lang.module.ModuleFinder;
                public class Host {
                    public static void main(String[] args) throws Exception {
                        var modules = ModuleFinder.of(java.nio.file.Path.of(args[0]));
                        var boot = ModuleLayer.boot();
                        var graph = boot.configuration().resolve(modules, modules, java.util.Set.of("plugin"));
                        boot.defineModulesWithOneLoader(graph, null).findLoader("plugin").loadClass("plugin.Part");
                    }
                }
                """, List.of());
        try (VirtualMachine vm = Mode.STACK.newVm(VmOptions.of(host))) {
            assertThat(vm.runMain("Host", List.of(folder.resolve("plugin").toString()))
                            .status())
                    .isZero();
            assertThat(vm.loaders().escapedClasses()).isEmpty();
            assertThat(vm.methodArea().classes()).extracting(GuestClass::name).contains("plugin/Part");
        }
    }
}
