package dev.unstack.verifier.run;

import dev.unstack.verifier.bytecode.MethodId;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a program starts. */
public sealed interface Entry {
    /** The binary name of the class where it starts. */
    String className();

    /** A {@code main} method. What it prints and its exit status are compared. */
    record Main(String className, List<String> arguments) implements Entry {}

    /** A static method. What it returns or throws is compared. */
    record Call(MethodId method, List<? extends @Nullable Object> arguments) implements Entry {
        @Override
        public String className() {
            return method.owner().replace('/', '.');
        }

        /** Makes the call. Arrays among the arguments are copied, so that no machine sees what another has written. */
        @Nullable
        Object reflectOn(Class<?> owner) throws ReflectiveOperationException {
            MethodType type = MethodType.fromMethodDescriptorString(method.descriptor(), owner.getClassLoader());
            Method target = owner.getDeclaredMethod(method.name(), type.parameterArray());
            target.setAccessible(true);
            return target.invoke(null, arguments.stream().map(Call::copyIfArray).toArray());
        }

        private static @Nullable Object copyIfArray(@Nullable Object value) {
            if (value == null || !value.getClass().isArray()) {
                return value;
            }
            Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
            for (int index = 0; index < Array.getLength(value); index++) {
                Array.set(copy, index, copyIfArray(Array.get(value, index)));
            }
            return copy;
        }
    }
}
