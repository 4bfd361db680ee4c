package dev.unstack.verifier.junit;

import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.run.Entry;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds the method that a name and some arguments stand for. */
final class StaticMethods {
    private StaticMethods() {}

    static Entry.Call call(Class<?> owner, String name, @Nullable Object[] arguments) {
        List<Method> fitting = Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> Modifier.isStatic(method.getModifiers())
                        && method.getName().equals(name))
                .filter(method -> takes(method.getParameterTypes(), arguments))
                .toList();
        if (fitting.size() != 1) {
            throw new IllegalArgumentException(owner.getName() + " has " + fitting.size() + " static methods named "
                    + name + " that take " + Arrays.deepToString(arguments) + "; expected one");
        }
        MethodId method = new MethodId(Type.getInternalName(owner), name, Type.getMethodDescriptor(fitting.get(0)));
        return new Entry.Call(method, Arrays.asList(arguments));
    }

    private static boolean takes(Class<?>[] parameters, @Nullable Object[] arguments) {
        return parameters.length == arguments.length
                && IntStream.range(0, parameters.length).allMatch(index -> fits(arguments[index], parameters[index]));
    }

    private static boolean fits(@Nullable Object argument, Class<?> parameter) {
        Class<?> boxed = MethodType.methodType(parameter).wrap().returnType();
        return argument == null ? !parameter.isPrimitive() : boxed.isInstance(argument);
    }
}
