package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodRef;
import java.util.Arrays;
import java.util.Objects;

/**
 * What an instruction names besides its operands. A name resolves in the class of the instruction's {@link Origin}.
 *
 * <p>The opcode decides the kind, so the accessors save a cast; each throws {@link IllegalArgumentException} on a
 * symbol of another kind. Equality is written out because generated record methods are slow to link at start-up.
 */
public sealed interface Symbol
        permits NoSymbol,
                Symbol.OfClass,
                Symbol.OfField,
                Symbol.OfMethod,
                Symbol.OfCallSite,
                Symbol.OfConstant,
                Symbol.OfMultiArray,
                Symbol.Selection,
                Symbol.Cases {
    /** The symbol of an instruction that names nothing. */
    @SuppressWarnings("ClassInitializationDeadlock") // Nothing else names NoSymbol.
    Symbol NONE = NoSymbol.NOTHING;

    /** {@return the internal name of a class, or the descriptor of an array class} */
    default String className() {
        throw isNot("a class");
    }

    /** {@return the field} */
    default FieldRef field() {
        throw isNot("a field");
    }

    /** {@return the method that a call names} */
    default MethodRef method() {
        throw isNot("a method");
    }

    /** {@return the name, descriptor and bootstrap of an {@code invokedynamic}} */
    default DynamicRef callSite() {
        throw isNot("a call site");
    }

    /** {@return the constant of an {@code ldc}} */
    default Constant constant() {
        throw isNot("a constant");
    }

    /** {@return how many lengths a {@code multianewarray} takes} */
    default int dimensions() {
        throw isNot("an array class with dimensions");
    }

    private IllegalArgumentException isNot(String kind) {
        return new IllegalArgumentException("expected " + kind + " but found " + this);
    }

    /**
     * A class. The instructions that make arrays name the class of the array, not of its elements.
     *
     * @param className an internal name, or the descriptor of an array class
     */
    record OfClass(String className) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof OfClass that && className.equals(that.className);
        }

        @Override
        public int hashCode() {
            return className.hashCode();
        }
    }

    /**
     * A field.
     *
     * @param field its class, name and descriptor
     */
    record OfField(FieldRef field) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof OfField that && field.equals(that.field);
        }

        @Override
        public int hashCode() {
            return field.hashCode();
        }
    }

    /**
     * A method.
     *
     * @param method its class, name and descriptor
     */
    record OfMethod(MethodRef method) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof OfMethod that && method.equals(that.method);
        }

        @Override
        public int hashCode() {
            return method.hashCode();
        }
    }

    /**
     * A dynamic call site. Copies of an instruction with the same origin method and offset share one linked site.
     *
     * @param callSite its name, descriptor and bootstrap
     */
    record OfCallSite(DynamicRef callSite) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof OfCallSite that && Objects.equals(callSite, that.callSite);
        }

        @Override
        public int hashCode() {
            return 31 * callSite.name().hashCode() + callSite.descriptor().hashCode();
        }
    }

    /**
     * A constant whose resolution can fail, and which therefore cannot be a {@link Literal}.
     *
     * @param constant a class, method type, method handle or dynamic constant
     */
    record OfConstant(Constant constant) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof OfConstant that && Objects.equals(constant, that.constant);
        }

        @Override
        public int hashCode() {
            return constant.hashCode();
        }
    }

    /**
     * What a {@code multianewarray} makes.
     *
     * @param className the descriptor of the array class
     * @param dimensions how many of its dimensions are given a length
     */
    record OfMultiArray(String className, int dimensions) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof OfMultiArray that
                    && className.equals(that.className)
                    && dimensions == that.dimensions;
        }

        @Override
        public int hashCode() {
            return 31 * className.hashCode() + dimensions;
        }
    }

    /**
     * The question of an {@code if_selects}, which guards an inlined call.
     *
     * @param method the method that the virtual or interface call names
     * @param selected the method that it is hoped to select; its owner is the declaring class
     */
    record Selection(MethodRef method, MethodRef selected) implements Symbol {
        @Override
        public boolean equals(Object other) {
            return other instanceof Selection that && method.equals(that.method) && selected.equals(that.selected);
        }

        @Override
        public int hashCode() {
            return 31 * method.hashCode() + selected.hashCode();
        }
    }

    /** The keys of a {@code switch}, in ascending order. Key {@code i} leads to successor {@code i}. */
    final class Cases implements Symbol {
        private final int[] keys;

        /**
         * Makes a table of keys.
         *
         * @throws IllegalArgumentException unless the keys strictly ascend
         */
        public Cases(int... keys) {
            for (int i = 1; i < keys.length; i++) {
                if (keys[i - 1] >= keys[i]) {
                    throw new IllegalArgumentException("keys must ascend, but " + keys[i] + " follows " + keys[i - 1]);
                }
            }
            this.keys = keys.clone();
        }

        /** {@return the number of keys, which is also the index of the default successor} */
        public int size() {
            return keys.length;
        }

        /** {@return the key at this index} */
        public int key(int index) {
            return keys[index];
        }

        /** {@return the index of the successor that this value leads to} */
        public int successorFor(int value) {
            int index = Arrays.binarySearch(keys, value);
            return index < 0 ? keys.length : index;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Cases that && Arrays.equals(keys, that.keys);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(keys);
        }

        @Override
        public String toString() {
            return Arrays.toString(keys);
        }
    }
}
