package dev.unstack.regvm.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.Run;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.translator.classfile.ClassSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cases of JVMS 5.4.6. */
class MethodTablesTest {
    private static final ClassSource CLASSES = Run.compile("""
            interface General { default String toText() { return ""; } }
            interface Special extends General { default String toText() { return ""; } }
            class Base { public String toText() { return ""; } }
            class Inherits extends Base {}
            class Overrides extends Inherits { public String toText() { return ""; } }
            class BothDefaults implements General, Special {}
            class ClassAndDefault extends Base implements Special {}
            class Hidden { private String toText() { return ""; } }
            class AbovePrivate extends Hidden implements General {}
            """);

    @ParameterizedTest
    @CsvSource({
        "Base, Inherits, Base",
        "Base, Overrides, Overrides",
        "General, BothDefaults, Special",
        "General, ClassAndDefault, Base",
        "General, AbovePrivate, General"
    })
    void aCallSelectsByTheClassOfItsReceiver(String named, String receiver, String selected) {
        try (var vm = new VirtualMachine(VmOptions.of(CLASSES), Run.interpreter())) {
            GuestClass type = vm.load(receiver);
            type.link();
            RuntimeMethod resolved = methodOf(vm, named);
            assertThat(type.tables().select(resolved)).isSameAs(methodOf(vm, selected));
        }
    }

    private static RuntimeMethod methodOf(VirtualMachine vm, String owner) {
        return vm.load(owner).declaredMethod("toText", "()Ljava/lang/String;");
    }
}
