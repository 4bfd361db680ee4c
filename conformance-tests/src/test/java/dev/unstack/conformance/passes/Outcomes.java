package dev.unstack.conformance.passes;

import dev.unstack.regvm.execute.Engine;
import dev.unstack.regvm.execute.Exit;
import dev.unstack.regvm.execute.VmOptions;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterEngine;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.verifier.stack.StackEngine;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Calls a static method in freshly loaded classes, and describes what came of it. */
record Outcomes(ClassSource classes, String className, String methodName, List<Integer> arguments) {
    String onHost() {
        return callIn(new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.read(name.replace('.', '/'));
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }
        });
    }

    String onStackMachine() {
        return on(new StackEngine());
    }

    String onRegisterMachine(TranslationOptions options) {
        return on(new RegisterEngine(options));
    }

    private String on(Engine engine) {
        AtomicReference<String> outcome = new AtomicReference<>();
        try (var vm = new VirtualMachine(VmOptions.of(classes), engine)) {
            Exit exit = vm.runAsMain(() -> outcome.set(callIn(vm.loader())));
            return Objects.requireNonNull(outcome.get(), exit::toString);
        }
    }

    private String callIn(ClassLoader loader) {
        Class<?>[] types = Collections.nCopies(arguments.size(), int.class).toArray(new Class<?>[0]);
        try {
            Method method = loader.loadClass(className).getDeclaredMethod(methodName, types);
            method.setAccessible(true);
            return "= " + method.invoke(null, arguments.toArray());
        } catch (InvocationTargetException e) {
            return "throws " + e.getCause().getClass().getSimpleName();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("cannot call " + className + "." + methodName, e);
        }
    }
}
