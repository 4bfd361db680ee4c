package dev.unstack.verifier.compare.diagnose;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.verifier.compare.diagnose.Event.Kind;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A bytecode that makes an event. A register instruction makes that of its origin.
 *
 * @param operands the types of the last operands, whose values are compared. A receiver is not among them, since an
 *     object has no name that holds on both engines
 */
record Site(Kind kind, String target, List<Type> operands, boolean isRemovable) {
    /** Classes whose methods only compute, so that a pass may fold, share or move a call. */
    private static final Pattern PURE = Pattern.compile(
            "java/lang/(Object|String|(Strict)?Math|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)"
                    + "|java/util/Objects");

    /** The element types of {@code iastore} to {@code sastore}. */
    private static final List<Type> ELEMENTS = List.of(
            Type.INT_TYPE,
            Type.LONG_TYPE,
            Type.FLOAT_TYPE,
            Type.DOUBLE_TYPE,
            Type.getType(Object.class),
            Type.BYTE_TYPE,
            Type.CHAR_TYPE,
            Type.SHORT_TYPE);

    /** Returns null for a bytecode that makes no event unless it throws. */
    static @Nullable Site at(MethodInfo method, int offset) {
        Bytecode code = method.requireCode();
        ConstantPool pool = method.owner().pool();
        int opcode = code.operation(offset);
        if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            Type element = ELEMENTS.get(opcode - Opcodes.IASTORE);
            return new Site(Kind.WRITE, element.getClassName() + "[]", List.of(Type.INT_TYPE, element), true);
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            List<Type> result = opcode == Opcodes.RETURN ? List.of() : List.of(Type.getReturnType(method.descriptor()));
            return new Site(Kind.RETURN, qualified(method.owner().name(), method.name()), result, true);
        } else if (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC) {
            FieldRef field = pool.fieldRef(code.poolIndex(offset));
            List<Type> value = List.of(Type.getType(field.descriptor()));
            return new Site(Kind.WRITE, qualified(field.owner(), field.name()), value, true);
        } else if (opcode == Opcodes.INVOKEDYNAMIC) {
            DynamicRef site = pool.dynamicRef(code.poolIndex(offset));
            return new Site(Kind.CALL, site.name(), List.of(Type.getArgumentTypes(site.descriptor())), true);
        } else if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEINTERFACE) {
            return call(pool.methodRef(code.poolIndex(offset)));
        }
        return null;
    }

    /** Whether it shows something to the world outside the program. */
    boolean isOutput() {
        return kind == Kind.CALL
                && (target.equals("java.lang.System.exit")
                        || (target.startsWith("java.io.")
                                && Stream.of(".print", ".write", ".format", ".append")
                                        .anyMatch(target::contains)));
    }

    private static @Nullable Site call(MethodRef callee) {
        List<Type> arguments = List.of(Type.getArgumentTypes(callee.descriptor()));
        return PURE.matcher(callee.owner()).matches()
                ? null
                : new Site(Kind.CALL, qualified(callee.owner(), callee.name()), arguments, false);
    }

    private static String qualified(String owner, String name) {
        return owner.replace('/', '.') + "." + name;
    }
}
