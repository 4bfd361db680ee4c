package dev.unstack.translator.syntax;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import java.util.StringJoiner;

/** Writes symbols, as both IR text and listings of register code show them. */
public final class SymbolText {
    private SymbolText() {}

    /** {@return the symbol of an instruction; empty if it has none, or has the keys of a switch} */
    public static String of(Opcode opcode, Symbol symbol) {
        if (symbol instanceof Symbol.OfClass) {
            return Syntax.name(symbol.className());
        } else if (symbol instanceof Symbol.OfField) {
            return member(
                    symbol.field().owner(),
                    symbol.field().name(),
                    symbol.field().descriptor());
        } else if (symbol instanceof Symbol.OfMethod) {
            return method(symbol.method(), opcode != Opcode.INVOKEINTERFACE);
        } else if (symbol instanceof Symbol.OfCallSite) {
            return dynamic(symbol.callSite());
        } else if (symbol instanceof Symbol.OfConstant) {
            return constant(symbol.constant());
        } else if (symbol instanceof Symbol.OfMultiArray) {
            return Syntax.name(symbol.className());
        } else if (symbol instanceof Symbol.Selection selection) {
            return method(selection.method(), true) + " is " + method(selection.selected(), true);
        }
        return "";
    }

    private static String method(MethodRef method, boolean marksInterface) {
        String prefix = marksInterface && method.isInterface() ? "interface " : "";
        return prefix + member(method.owner(), method.name(), method.descriptor());
    }

    public static String member(String owner, String name, String descriptor) {
        return Syntax.name(owner) + "." + nameAndType(name, descriptor);
    }

    public static String nameAndType(String name, String descriptor) {
        return Syntax.name(name) + (descriptor.startsWith("(") ? "" : ":") + Syntax.descriptor(descriptor);
    }

    public static String constant(Constant constant) {
        if (constant instanceof Constant.OfClass type) {
            return "class " + Syntax.name(type.name());
        } else if (constant instanceof Constant.OfMethodType type) {
            return "type " + Syntax.descriptor(type.descriptor());
        } else if (constant instanceof Constant.Handle handle) {
            return "handle " + Syntax.HANDLE_KINDS.get(handle.kind() - 1) + (handle.isInterface() ? " interface " : " ")
                    + member(handle.owner(), handle.name(), handle.descriptor());
        } else if (constant instanceof Constant.Dynamic dynamic) {
            return "dynamic " + dynamic.poolIndex() + " " + dynamic(dynamic.ref());
        }
        return String.valueOf(Literal.of(constant));
    }

    private static String dynamic(DynamicRef ref) {
        StringJoiner text = new StringJoiner(", ", nameAndType(ref.name(), ref.descriptor()) + " {", "}");
        text.add(constant(ref.bootstrap()));
        for (Constant argument : ref.arguments()) {
            text.add(constant(argument));
        }
        return text.toString();
    }
}
