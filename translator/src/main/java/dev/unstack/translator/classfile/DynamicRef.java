package dev.unstack.translator.classfile;

import java.util.List;

/** A call site or constant that a bootstrap method computes (JVMS 4.4.10). */
public record DynamicRef(String name, String descriptor, Constant.Handle bootstrap, List<Constant> arguments) {
    /** Copies the list of arguments. */
    public DynamicRef {
        arguments = List.copyOf(arguments);
    }
}
