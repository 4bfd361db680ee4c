package dev.unstack.translator.code;

import dev.unstack.translator.classfile.MethodInfo;

/** Turns single runs of passes off, to find by bisection the one that breaks a program. */
public interface PassFilter {
    /** Lets every pass run on every method. */
    PassFilter ALL = new PassFilter() {
        @Override
        public boolean allows(MethodInfo method, int passIndex) {
            return true;
        }
    };

    /** {@return whether the pass at this index of the pipeline may run on the method} */
    boolean allows(MethodInfo method, int passIndex);
}
