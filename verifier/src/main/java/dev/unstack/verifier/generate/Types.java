package dev.unstack.verifier.generate;

import java.util.List;
import org.objectweb.asm.Type;

/** The types that generated programs are made of. */
final class Types {
    static final Type OBJECT = Type.getType(Object.class);
    static final Type STRING = Type.getType(String.class);
    static final Type NO_ARGUMENTS = Type.getMethodType(Type.VOID_TYPE);
    static final Type MAIN = Type.getObjectType(GeneratedProgram.MAIN_CLASS);
    static final Type BASE = Type.getObjectType("Base");
    static final Type DERIVED = Type.getObjectType("Derived");
    static final Type LEAF = Type.getObjectType("Leaf");
    static final Type GENERAL = Type.getObjectType("General");
    static final Type SPECIFIC = Type.getObjectType("Specific");
    static final Type LAZY = Type.getObjectType("Lazy");
    static final Type FAILURE = Type.getObjectType("Failure");

    static final Type KIND = Type.getObjectType("Kind");
    static final Type PAIR = Type.getObjectType("Pair");
    static final Type INNER = Type.getObjectType("Base$Inner");
    static final Type SWITCH_MAP = Type.getObjectType("Main$1");
    static final Type MISSING = Type.getObjectType("Missing");

    static final List<Type> NUMERIC = List.of(Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE);
    static final List<Type> NARROW = List.of(Type.BOOLEAN_TYPE, Type.BYTE_TYPE, Type.CHAR_TYPE, Type.SHORT_TYPE);

    static final List<Type> NARROW_NUMBERS = NARROW.subList(1, NARROW.size());

    private Types() {}

    static boolean isReference(Type type) {
        return type.getSort() >= Type.ARRAY;
    }

    static boolean isInterface(Type type) {
        return type.equals(GENERAL) || type.equals(SPECIFIC);
    }

    static boolean isArray(Type type) {
        return type.getSort() == Type.ARRAY;
    }

    static boolean isArrayOfNumbers(Type type) {
        return isArray(type) && !isReference(componentOf(type));
    }

    static boolean isIntegral(Type type) {
        return type.getSort() == Type.INT || type.getSort() == Type.LONG;
    }

    /** The type that a stored value has once it is on the operand stack. */
    static Type onStack(Type stored) {
        return stored.getSort() >= Type.BOOLEAN && stored.getSort() < Type.INT ? Type.INT_TYPE : stored;
    }

    static Type arrayOf(Type component) {
        return Type.getType("[" + component.getDescriptor());
    }

    static Type componentOf(Type array) {
        return Type.getType(array.getDescriptor().substring(1));
    }

    /** Whether a value read from storage of one type can stand where the other is wanted. */
    static boolean fits(Type stored, Type wanted) {
        return onStack(stored).equals(wanted) || (wanted.equals(BASE) && stored.equals(DERIVED));
    }
}
