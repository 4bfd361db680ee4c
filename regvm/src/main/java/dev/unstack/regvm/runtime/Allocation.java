package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.Privileged;

/** Makes objects and arrays. They are the host's own, and its collector frees them. */
public final class Allocation {
    private Allocation() {}

    /** Whether {@code new} needs only an allocation. */
    public static boolean isPlain(RuntimeClass named) {
        if (!(MemberLookup.inSuperclasses(named, "finalize", "()V") instanceof GuestMethod finaliser)) {
            return true;
        }
        RuntimeClass base = finaliser.owner();
        while (base instanceof GuestClass) {
            base = base.superclass();
        }
        return base == null || base.type() != Object.class;
    }

    /**
     * An instance on which no guest constructor has run. The host registers a finaliser in the constructor of {@code
     * Object}, which engines skip, so it is run here for a class that has one.
     */
    public static Object newInstance(RuntimeClass named) throws Throwable {
        Object instance = Privileged.allocate(named.type());
        if (!isPlain(named)
                && RuntimeClass.of(Object.class).declaredMethod("<init>", "()V") instanceof HostMethod constructor) {
            constructor.constructorHandle().invokeExact(instance);
        }
        return instance;
    }

    /** An array of an array class, with as many of its dimensions allocated as there are lengths. */
    public static Object newArray(Class<?> arrayClass, int... lengths) {
        Class<?> element = arrayClass;
        for (int length : lengths) {
            Faults.checkLength(length);
            element = element.getComponentType();
        }
        return Privileged.newArray(element, lengths);
    }
}
