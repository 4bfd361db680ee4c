package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Loaders;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The errors of resolving and selecting, with the messages of HotSpot. */
public final class LinkErrors {
    private LinkErrors() {}

    /** The error of a call that finds no method to run on its receiver (JVMS 6.5, invokeinterface). */
    public static IncompatibleClassChangeError failedSelection(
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

    public static String whereAre(Class<?> first, Class<?> second) {
        return first.getModule() == second.getModule()
                ? first.getName() + " and " + second.getName() + " are in " + homeOf(first)
                : first.getName() + " is in " + homeOf(first) + "; " + second.getName() + " is in " + homeOf(second);
    }

    private static String homeOf(Class<?> type) {
        Module module = type.getModule();
        return (module.isNamed() ? "module " + module.getName() : "unnamed module") + " of loader "
                + Loaders.describe(type.getClassLoader());
    }

    public static String describe(RuntimeMethod method) {
        return describe(method.owner().type(), method.name(), method.descriptor());
    }

    public static String describe(Class<?> owner, String name, String descriptor) {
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
