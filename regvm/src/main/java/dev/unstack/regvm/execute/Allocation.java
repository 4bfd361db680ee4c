package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.MemberLookup;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.unsafe.Classes;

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
        Object instance = Classes.allocate(named.type());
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
        return Classes.newArray(element, lengths);
    }
}
