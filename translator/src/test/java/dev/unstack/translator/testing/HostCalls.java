package dev.unstack.translator.testing;

import dev.unstack.translator.classfile.ClassSource;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** Calls a static method on the real JVM, which verifies it first. */
public final class HostCalls {
    private final Method method;

    public HostCalls(ClassSource classes, String className, String methodName) {
        ClassLoader loader = new ClassLoader(null) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                byte[] bytes = classes.read(name.replace('.', '/'));
                if (bytes == null) {
                    throw new ClassNotFoundException(name);
                }
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        try {
            method = Arrays.stream(loader.loadClass(className).getDeclaredMethods())
                    .filter(declared -> declared.getName().equals(methodName))
                    .findFirst()
                    .orElseThrow();
        } catch (ClassNotFoundException e) {
            throw new AssertionError(e);
        }
        method.setAccessible(true);
    }

    /** The result as text, or the name of the class of what was thrown. */
    public String call(Object... arguments) {
        try {
            return String.valueOf(method.invoke(null, arguments));
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getName();
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }
}
