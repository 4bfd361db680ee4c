package dev.unstack.regvm.execute;

import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.unsafe.Classes;

/** Makes objects and arrays. They are the host's own, and its collector frees them. */
public final class Allocation {
    private Allocation() {}

    /** An array of an array class, with as many of its dimensions allocated as there are lengths. */
    public static Object newArray(Class<?> arrayClass, int... lengths) {
        Class<?> element = arrayClass;
        for (int length : lengths) {
            Faults.checkLength(length);
            element = element.getComponentType();
        }
        return Classes.newArray(element, lengths);
    }

    /** An instance on which no constructor has run. */
    public static Object newInstance(RuntimeClass named) throws InstantiationException {
        return Classes.allocate(named.type());
    }
}
