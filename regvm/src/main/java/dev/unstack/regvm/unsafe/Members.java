package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.UNSAFE;
import static dev.unstack.regvm.unsafe.Internals.read;
import static dev.unstack.regvm.unsafe.Internals.unsupportedJdk;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** What reflection knows of a member and does not tell. */
public final class Members {
    private static final long UNCHECKED = ByOffset.offsetOf(AccessibleObject.class, "override");

    private Members() {}

    /** Switches off the checks of a member, which must be a copy that no guest holds. */
    public static <M extends AccessibleObject> M unchecked(M member) {
        UNSAFE.putBoolean(member, UNCHECKED, true);
        return member;
    }

    /** Whether {@code setAccessible} has switched off the checks of a member. */
    public static boolean isUnchecked(AccessibleObject member) {
        return UNSAFE.getBoolean(member, UNCHECKED);
    }

    /** Gives a fresh copy of a method an accessor of its own. */
    public static Method unshared(Method copy) {
        Internals.write(Method.class, "root", copy, null);
        return copy;
    }

    public static boolean isCallerSensitive(Method method) {
        return read(Method.class, "annotations", method) != null && MemberNames.isCallerSensitive(method);
    }

    /** Asks HotSpot. To parse the annotation would be slow, and would use up the first names of proxy classes. */
    static final class MemberNames {
        private static final int CALLER_SENSITIVE = 0x100000;
        private static final Constructor<?> OF_METHOD = ofMethod();
        static final long FLAGS = ByOffset.offsetOf(OF_METHOD.getDeclaringClass(), "flags");

        private MemberNames() {}

        private static Constructor<?> ofMethod() {
            try {
                return unchecked(Class.forName("java.lang.invoke.MemberName").getDeclaredConstructor(Method.class));
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        }

        static boolean isCallerSensitive(Method method) {
            try {
                return (UNSAFE.getInt(OF_METHOD.newInstance(method), FLAGS) & CALLER_SENSITIVE) != 0;
            } catch (InvocationTargetException e) {
                throw Throwables.rethrow(e.getTargetException());
            } catch (ReflectiveOperationException e) {
                throw unsupportedJdk(e);
            }
        }
    }
}
