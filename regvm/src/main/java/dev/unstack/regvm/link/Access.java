package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Classes;
import java.lang.reflect.Modifier;

/** Access control (JVMS 5.4.4), with the messages of HotSpot. */
public final class Access {
    private Access() {}

    public static boolean inSamePackage(Class<?> first, Class<?> second) {
        return first.getClassLoader() == second.getClassLoader()
                && first.getPackageName().equals(second.getPackageName());
    }

    /** Whether this is a type of the JDK that code in any loader and any module may name. */
    public static boolean isOpenToAll(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return (loader == null || loader == ClassLoader.getPlatformClassLoader())
                && isPublic(type)
                && type.getModule().isExported(type.getPackageName());
    }

    /** Whether code in the package of one class may name another. */
    public static boolean allowsClass(Class<?> from, Class<?> type) {
        Class<?> element = elementOf(type);
        return element.isPrimitive()
                || inSamePackage(from, element)
                || (isPublic(element)
                        && from.getModule().canRead(element.getModule())
                        && element.getModule().isExported(element.getPackageName(), from.getModule()));
    }

    /** By the flags of the class file, which for a nested class are not those of the source. */
    private static boolean isPublic(Class<?> type) {
        Class<?> element = elementOf(type);
        return element.isPrimitive() || Modifier.isPublic(Classes.classFileFlags(element));
    }

    private static Class<?> elementOf(Class<?> type) {
        Class<?> element = type;
        while (element.isArray()) {
            element = element.getComponentType();
        }
        return element;
    }

    static void checkClass(Class<?> from, Class<?> type) {
        Class<?> element = elementOf(type);
        if (element.isPrimitive() || inSamePackage(from, element)) {
            return;
        }
        if (!isPublic(element)) {
            throw new IllegalAccessError("failed to access class " + element.getName() + " from class " + from.getName()
                    + " (" + LinkErrors.whereAre(element, from) + ")");
        }
        if (!allowsClass(from, element)) {
            String user = nameOf(from.getModule());
            String owner = nameOf(element.getModule());
            String reason = from.getModule().canRead(element.getModule())
                    ? owner + " does not export " + element.getPackageName() + " to " + user
                    : user + " does not read " + owner;
            throw new IllegalAccessError("class " + from.getName() + " (in " + user + ") cannot access class "
                    + element.getName() + " (in " + owner + ") because " + reason);
        }
    }

    private static String nameOf(Module module) {
        return module.isNamed()
                ? "module " + module.getName()
                : "unnamed module @0x" + Integer.toHexString(System.identityHashCode(module));
    }

    static void checkMember(Class<?> from, Class<?> named, RuntimeMember member) {
        if (allows(from, named, member)) {
            return;
        }
        Class<?> owner = member.owner().type();
        String flags = member.isProtected() ? "protected " : member.isPrivate() ? "private " : "";
        String what = member instanceof RuntimeMethod method
                ? (method.isAbstract() ? "abstract " : "") + flags + "method " + LinkErrors.describe(method)
                : flags + "field " + member;
        throw new IllegalAccessError(
                "class " + from.getName() + " tried to access " + what + " (" + LinkErrors.whereAre(from, owner) + ")");
    }

    private static boolean allows(Class<?> from, Class<?> named, RuntimeMember member) {
        Class<?> owner = member.owner().type();
        if (member.isPublic()
                || from == owner
                || (named.isArray() && member.name().equals("clone"))) {
            return true;
        } else if (member.isPrivate()) {
            return from.isNestmateOf(owner);
        }
        return inSamePackage(from, owner)
                || (member.isProtected()
                        && owner.isAssignableFrom(from)
                        && (member.isStatic() || named.isAssignableFrom(from) || from.isAssignableFrom(named)));
    }
}
