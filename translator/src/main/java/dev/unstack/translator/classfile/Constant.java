package dev.unstack.translator.classfile;

import org.objectweb.asm.Opcodes;

/** A loadable entry of the constant pool (JVMS table 4.4-C). */
public sealed interface Constant {
    /** The field descriptor of the value that loading this constant gives. */
    String type();

    /** An {@code int}, or a narrower integer. */
    record OfInt(int value) implements Constant {
        @Override
        public String type() {
            return "I";
        }
    }

    /** A {@code long}. */
    record OfLong(long value) implements Constant {
        @Override
        public String type() {
            return "J";
        }
    }

    /** A {@code float}. */
    record OfFloat(float value) implements Constant {
        @Override
        public String type() {
            return "F";
        }
    }

    /** A {@code double}. */
    record OfDouble(double value) implements Constant {
        @Override
        public String type() {
            return "D";
        }
    }

    /** A string, not yet interned. */
    record OfString(String value) implements Constant {
        @Override
        public String type() {
            return "Ljava/lang/String;";
        }
    }

    /** A class by its internal name, or an array class by its descriptor. */
    record OfClass(String name) implements Constant {
        @Override
        public String type() {
            return "Ljava/lang/Class;";
        }
    }

    /** A method type. */
    record OfMethodType(String descriptor) implements Constant {
        @Override
        public String type() {
            return "Ljava/lang/invoke/MethodType;";
        }
    }

    /** A method handle; {@code kind} is one of {@code Opcodes.H_GETFIELD} and its neighbours. */
    record Handle(int kind, String owner, String name, String descriptor, boolean isInterface) implements Constant {
        /** {@return whether this handle reads or writes a field} */
        public boolean isField() {
            return kind <= Opcodes.H_PUTSTATIC;
        }

        @Override
        public String type() {
            return "Ljava/lang/invoke/MethodHandle;";
        }
    }

    /** A dynamic constant. Each pool entry is computed once, so the index is part of its identity. */
    record Dynamic(DynamicRef ref, int poolIndex) implements Constant {
        @Override
        public String type() {
            return ref.descriptor();
        }
    }
}
