package dev.unstack.translator.text;

import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
import dev.unstack.translator.text.Scanner.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;

/** Reads names, descriptors, literals and symbols: the reverse of {@link SymbolText}. */
final class SymbolParser {
    private static final int MAX_NESTING = 256;

    private static final String CLASS = "[^.;\\[/]++(?:/[^.;\\[/]++)*+";
    private static final String TYPE = "\\[{0,255}+(?:[ZBCSIJFD]|L" + CLASS + ";)";
    private static final Pattern CLASS_NAME = Pattern.compile(CLASS + "|(?=\\[)" + TYPE);
    private static final Pattern MEMBER_NAME = Pattern.compile("[^.;\\[/]++");
    private static final Pattern FIELD_TYPE = Pattern.compile(TYPE);
    private static final Pattern METHOD_TYPE = Pattern.compile("\\((?:" + TYPE + ")*+\\)(?:V|" + TYPE + ")");

    private final Scanner in;
    private int nesting;

    SymbolParser(Scanner in) {
        this.in = in;
    }

    String className() {
        return matching(CLASS_NAME, Syntax::isNameCharacter, "a class name such as java/lang/String");
    }

    String memberName() {
        return matching(MEMBER_NAME, Syntax::isNameCharacter, "the name of a field or method");
    }

    /** With the colon that parts it from the field's name. */
    String fieldType() {
        in.expect(':');
        return matching(
                FIELD_TYPE, Syntax::isDescriptorCharacter, "a field descriptor such as I or [Ljava/lang/String;");
    }

    String methodType() {
        return matching(METHOD_TYPE, Syntax::isDescriptorCharacter, "a method descriptor such as (II)V");
    }

    private String matching(Pattern pattern, Scanner.Alphabet alphabet, String expectation) {
        Position start = in.position();
        String token = in.token(alphabet, expectation);
        if (!pattern.matcher(token).matches()) {
            throw in.expectedAt(start, expectation);
        }
        return token;
    }

    private String owner() {
        String owner = className();
        in.expect('.');
        return owner;
    }

    MethodRef method(boolean isInterface) {
        boolean isMarked = in.accept("interface");
        return new MethodRef(owner(), memberName(), methodType(), isInterface || isMarked);
    }

    /** The symbol that follows a mnemonic. That of a {@code multianewarray} does not know its dimensions yet. */
    Symbol symbol(Opcode opcode) {
        return switch (opcode) {
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD ->
                new Symbol.OfField(new FieldRef(owner(), memberName(), fieldType()));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                new Symbol.OfMethod(method(opcode == Opcode.INVOKEINTERFACE));
            case INVOKEDYNAMIC -> new Symbol.OfCallSite(dynamic(memberName(), methodType()));
            case NEW, NEWARRAY, ANEWARRAY, MULTIANEWARRAY, CHECKCAST, INSTANCEOF -> new Symbol.OfClass(className());
            case LDC -> new Symbol.OfConstant(linkedConstant());
            case INITIALISE -> classOrMember();
            case IF_SELECTS, IF_NOT_SELECTS -> selection();
            default -> Symbol.NONE;
        };
    }

    private Symbol classOrMember() {
        boolean isInterface = in.accept("interface");
        String owner = className();
        if (!in.accept('.')) {
            return new Symbol.OfClass(owner);
        }
        String name = memberName();
        return in.sees(':')
                ? new Symbol.OfField(new FieldRef(owner, name, fieldType()))
                : new Symbol.OfMethod(new MethodRef(owner, name, methodType(), isInterface));
    }

    private Symbol selection() {
        MethodRef call = method(false);
        in.expect("is");
        return new Symbol.Selection(call, method(false));
    }

    private Constant linkedConstant() {
        if (in.accept("class")) {
            return new Constant.OfClass(className());
        } else if (in.accept("type")) {
            return new Constant.OfMethodType(methodType());
        } else if (in.accept("handle")) {
            return handle();
        } else if (in.accept("dynamic")) {
            int identity = in.natural("the number of the constant");
            return new Constant.Dynamic(dynamic(memberName(), fieldType()), identity);
        }
        throw in.expected("'class', 'type', 'handle' or 'dynamic'");
    }

    private Constant.Handle handle() {
        Position start = in.position();
        int kind = Syntax.HANDLE_KINDS.indexOf(in.run(Syntax::isWordCharacter)) + 1;
        if (kind == 0) {
            throw in.expectedAt(start, "a kind of handle (" + String.join(", ", Syntax.HANDLE_KINDS) + ")");
        }
        boolean isInterface = in.accept("interface") || kind == Opcodes.H_INVOKEINTERFACE;
        return new Constant.Handle(
                kind, owner(), memberName(), kind <= Opcodes.H_PUTSTATIC ? fieldType() : methodType(), isInterface);
    }

    private DynamicRef dynamic(String name, String descriptor) {
        if (++nesting > MAX_NESTING) {
            throw in.error(in.position(), "dynamic constants may be nested at most " + MAX_NESTING + " deep");
        }
        in.expect('{');
        in.expect("handle");
        Constant.Handle bootstrap = handle();
        List<Constant> arguments = new ArrayList<>();
        while (in.accept(',')) {
            boolean isLinked = in.sees('c') || in.sees('t') || in.sees('h') || in.sees('d');
            arguments.add(isLinked ? linkedConstant() : constantOf(numberOrString("a constant")));
        }
        in.expect('}');
        nesting--;
        return new DynamicRef(name, descriptor, bootstrap, arguments);
    }

    private static Constant constantOf(Literal literal) {
        return switch (literal.type()) {
            case INT -> new Constant.OfInt(literal.asInt());
            case LONG -> new Constant.OfLong(literal.asLong());
            case FLOAT -> new Constant.OfFloat(literal.asFloat());
            case DOUBLE -> new Constant.OfDouble(literal.asDouble());
            case REFERENCE, VOID -> new Constant.OfString(Objects.requireNonNull(literal.string()));
        };
    }

    Literal numberOrString(String expectation) {
        if (in.sees('"')) {
            return Literal.ofString(in.string());
        }
        Position start = in.position();
        String token = in.run(character -> Syntax.isWordCharacter(character) || "+-.:".indexOf(character) >= 0);
        try {
            return number(token);
        } catch (NumberFormatException e) {
            throw in.expectedAt(start, token.matches("-?\\d+") ? "an int (a long ends in L)" : expectation);
        }
    }

    private static Literal number(String token) {
        if (token.startsWith("NaNf:")) {
            return Literal.ofFloat(Float.intBitsToFloat(Integer.parseUnsignedInt(token.substring(5), 16)));
        } else if (token.startsWith("NaN:")) {
            return Literal.ofDouble(Double.longBitsToDouble(Long.parseUnsignedLong(token.substring(4), 16)));
        } else if (token.endsWith("L")) {
            return Literal.ofLong(Long.parseLong(token.substring(0, token.length() - 1)));
        } else if (token.endsWith("f")) {
            return Literal.ofFloat(Float.parseFloat(token.substring(0, token.length() - 1)));
        }
        boolean isWhole = token.chars().allMatch(character -> Character.isDigit(character) || character == '-');
        return isWhole ? Literal.ofInt(Integer.parseInt(token)) : Literal.ofDouble(Double.parseDouble(token));
    }
}
