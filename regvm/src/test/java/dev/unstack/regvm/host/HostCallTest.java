package dev.unstack.regvm.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.regvm.Run;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.JdkClasses;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.SourceCompiler;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** There is no list of supported JDK methods, so every one that a guest may name must link. */
@Tag("slow")
class HostCallTest {
    @ParameterizedTest
    @ValueSource(strings = {"java.base", "java.logging", "java.sql", "java.management", "java.compiler", "java.rmi"})
    void everyExportedMethodAndConstructorLinks(String module) throws ClassNotFoundException {
        var source = SourceCompiler.compile(Path.of("Caller.java"), "class Caller {}", List.of());
        List<String> failures = new ArrayList<>();
        try (ClassPath jdk = ClassPath.parse("jrt:/" + module);
                VirtualMachine vm = new VirtualMachine(VmOptions.of(source), Run.interpreter())) {
            GuestClass caller = vm.load("Caller");
            assertThat(jdk.classNames()).isNotEmpty();
            for (String name : jdk.classNames()) {
                Class<?> type = Class.forName(name.replace('/', '.'), false, vm.loader());
                if (Modifier.isPublic(type.getModifiers()) && type.getModule().isExported(type.getPackageName())) {
                    for (MethodInfo method : JdkClasses.find(name).methods()) {
                        link(caller, type, method, failures);
                    }
                }
            }
        }
        assertThat(failures).isEmpty();
    }

    private static void link(GuestClass caller, Class<?> type, MethodInfo info, List<String> failures) {
        RuntimeMethod method = RuntimeClass.of(type).declaredMethod(info.name(), info.descriptor());
        if (method == null || !(method.isPublic() || method.isProtected())) {
            return;
        }
        try {
            var call = new HostCall(caller, method, info.descriptor(), !method.isStatic() && !method.isConstructor());
            if (method.isConstructor() || !call.isPlain()) {
                call.handle();
            }
        } catch (RuntimeException | LinkageError | InternalError e) {
            failures.add(method + ": " + e);
        }
    }
}
