package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.link.Descriptors;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * The static method that a guest method has become. A receiver is its first parameter.
 *
 * @param holder the class that was made for it
 * @param type its own type, which is as exact as the class can name
 * @param erased a handle to it, of the {@link Descriptors erased} type
 * @param direct the object to call, if the method takes {@link DirectCalls}
 * @param codeBytes the size of its bytecode
 */
public record CompiledMethod(
        Class<?> holder,
        String name,
        MethodType type,
        MethodHandle erased,
        @Nullable Object direct,
        int codeBytes) {}
