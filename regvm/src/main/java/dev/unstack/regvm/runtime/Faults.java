package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.Privileged;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The checks that instructions make, and the exceptions that they throw, with the messages of HotSpot. */
public final class Faults {
    private Faults() {}

    /** The operand of a frame's instruction, unless it is null. */
    public static Object requireNonNull(Frame frame, @Nullable Object operand) {
        if (operand == null) {
            throw new NullPointerException(frame.code().nullMessage(frame.index()));
        }
        return operand;
    }

    public static void checkDivisor(long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("/ by zero");
        }
    }

    public static void checkLength(int length) {
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
    }

    /** Checks an array access; the value is null unless a reference is stored. */
    public static void checkElement(Frame frame, @Nullable Object operand, int index, @Nullable Object value) {
        Object array = requireNonNull(frame, operand);
        if (!array.getClass().isArray()) {
            return;
        }
        int length = Array.getLength(array);
        if (index < 0 || index >= length) {
            throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        } else if (value != null && !array.getClass().getComponentType().isInstance(value)) {
            throw new ArrayStoreException(value.getClass().getName());
        }
    }

    public static void checkCast(@Nullable Object value, Class<?> type) {
        if (value != null && !type.isInstance(value)) {
            Class<?> actual = value.getClass();
            throw new ClassCastException("class " + actual.getName() + " cannot be cast to class " + type.getName()
                    + " (" + whereAre(actual, type) + ")");
        }
    }

    /** The error of a call that finds no method to run on its receiver (JVMS 6.5, invokeinterface). */
    static IncompatibleClassChangeError failedSelection(
            RuntimeClass receiver, RuntimeMethod resolved, @Nullable RuntimeMethod selected, boolean isInterfaceCall) {
        RuntimeMethod declared = MemberLookup.inSuperclasses(receiver, resolved.name(), resolved.descriptor());
        if (selected == null && declared != null && declared.takesPartInSelection()) {
            return new IllegalAccessError(describe(receiver.type(), resolved.name(), resolved.descriptor()));
        } else if (selected == null && (!isInterfaceCall || Runtime.version().feature() >= 25)) {
            checkDefaults(receiver, resolved);
        }
        Class<?> owner = resolved.owner().type();
        String kind = owner.isInterface()
                ? "interface "
                : Modifier.isAbstract(owner.getModifiers()) ? "abstract class " : "class ";
        String method = describe("", resolved.name(), resolved.descriptor());
        return new AbstractMethodError("Receiver class " + receiver
                + " does not define or inherit an implementation of the resolved method "
                + (resolved.isAbstract() ? "'abstract " + method.substring(1) : method) + " of " + kind
                + owner.getName() + "."
                + (selected == null || selected == resolved
                        ? ""
                        : " Selected method is 'abstract " + describe(selected).substring(1) + "."));
    }

    /** Throws if a class inherits several defaults for a method, and none is the most specific. */
    static void checkDefaults(RuntimeClass inheritor, RuntimeMethod method) {
        List<RuntimeMethod> defaults =
                MemberLookup.defaultsAmong(MemberLookup.mostSpecific(inheritor, method.name(), method.descriptor()));
        if (defaults.size() > 1) {
            var names = new StringBuilder("Conflicting default methods:");
            for (RuntimeMethod conflicting : defaults) {
                names.append(' ').append(conflicting.owner().name()).append('.').append(conflicting.name());
            }
            throw new IncompatibleClassChangeError(names.toString());
        }
    }

    static String whereAre(Class<?> first, Class<?> second) {
        return first.getModule() == second.getModule()
                ? first.getName() + " and " + second.getName() + " are in " + homeOf(first)
                : first.getName() + " is in " + homeOf(first) + "; " + second.getName() + " is in " + homeOf(second);
    }

    private static String homeOf(Class<?> type) {
        Module module = type.getModule();
        return (module.isNamed() ? "module " + module.getName() : "unnamed module") + " of loader "
                + Privileged.describe(type.getClassLoader());
    }

    static String describe(RuntimeMethod method) {
        return describe(method.owner().type(), method.name(), method.descriptor());
    }

    static String describe(Class<?> owner, String name, String descriptor) {
        return describe(owner.getName() + ".", name, descriptor);
    }

    static String describe(String qualifier, String name, String descriptor) {
        var parameters = new StringJoiner(", ", "(", ")");
        for (Type parameter : Type.getArgumentTypes(descriptor)) {
            parameters.add(parameter.getClassName());
        }
        return "'" + Type.getReturnType(descriptor).getClassName() + " " + qualifier + name + parameters + "'";
    }
}
