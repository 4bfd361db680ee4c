package dev.unstack.translator.text;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MalformedClassException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.ClassDeclaration;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.Program;
import dev.unstack.translator.syntax.SymbolText;
import dev.unstack.translator.syntax.Syntax;
import dev.unstack.translator.text.Scanner.Position;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.Opcodes;

/**
 * Reads IR text, and puts its mutable variables into SSA form. What it returns has passed the IR checker. Line endings,
 * a byte-order mark, tabs and blank lines make no difference.
 */
public final class IrParser {
    private static final int MAX_FILE_BYTES = 64 << 20;

    /** A body is read only once every class is declared, since a function needs its method. */
    private record Body(int classIndex, int methodIndex, Position start) {}

    private final Scanner in;
    private final SymbolParser symbols;
    private final List<ClassFile> classes = new ArrayList<>();
    private final List<Body> bodies = new ArrayList<>();
    private final Set<String> declared = new HashSet<>();

    private IrParser(String source, String text) {
        in = new Scanner(source, text);
        symbols = new SymbolParser(in);
    }

    /**
     * {@return the program that a text describes}
     *
     * @throws IrSyntaxException with the line, the column and what was expected there
     */
    public static Program parse(String text) {
        return new IrParser("IR", text).program(false);
    }

    /**
     * {@return the program that a text describes, with its mutable variables still in it} Each function is as an {@link
     * dev.unstack.translator.ssa.SsaConstructor} expects it.
     *
     * @throws IrSyntaxException with the line, the column and what was expected there
     */
    public static Program parseWithVariables(String text) {
        return new IrParser("IR", text).program(true);
    }

    /**
     * {@return the function of a method, from the text that follows its opening brace}
     *
     * @throws IrSyntaxException with the line, the column and what was expected there
     */
    public static Function parseBody(MethodInfo method, String text) {
        IrParser parser = new IrParser(method.toString(), text);
        OriginParser origins = new OriginParser(parser.in, parser.symbols, List.of());
        return new BodyParser(parser.in, parser.symbols, origins, method).parse(false);
    }

    /**
     * {@return the program in a UTF-8 file of at most 64 MiB}
     *
     * @throws BadInputException if the file cannot be read; an {@link IrSyntaxException} if it is malformed
     */
    public static Program parse(Path file) {
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new BadInputException(file + ": larger than the limit of " + (MAX_FILE_BYTES >> 20) + " MiB");
            }
            return new IrParser(file.toString(), Files.readString(file)).program(false);
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + ": no such file", e);
        } catch (CharacterCodingException e) {
            throw new BadInputException(file + ": not UTF-8 text", e);
        } catch (IOException e) {
            throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
        }
    }

    private Program program(boolean keepsVariables) {
        version();
        do {
            classDeclaration();
        } while (!in.atEndOfText());
        OriginParser origins = new OriginParser(in, symbols, classes);
        List<Function> functions = new ArrayList<>();
        for (Body body : bodies) {
            in.seek(body.start());
            MethodInfo method = classes.get(body.classIndex()).methods().get(body.methodIndex());
            functions.add(new BodyParser(in, symbols, origins, method).parse(keepsVariables));
        }
        return new Program(classes, functions);
    }

    private void version() {
        if (!in.accept(Syntax.MAGIC)) {
            throw in.expected("'" + Syntax.MAGIC + " " + Syntax.VERSION + "'");
        }
        Position start = in.position();
        if (in.natural("the format version") != Syntax.VERSION) {
            throw in.expectedAt(start, "format version " + Syntax.VERSION + ", the newest that this release reads,");
        }
        in.endLine();
    }

    private void classDeclaration() {
        Position start = in.position();
        if (!in.accept("class")) {
            throw in.expected(classes.isEmpty() ? "'class'" : "'class', 'field' or 'method'");
        }
        int access = flags(Syntax.CLASS_FLAGS);
        String name = symbols.className();
        declare(name, start);
        String superName = in.accept("extends") ? symbols.className() : "java/lang/Object";
        List<String> interfaces = interfaces();
        ClassDeclaration declaration = lawful(start, () -> new ClassDeclaration(access, name, superName, interfaces));
        in.endLine();
        members(name, declaration);
        classes.add(lawful(start, declaration::build));
    }

    private List<String> interfaces() {
        List<String> interfaces = new ArrayList<>();
        if (in.accept("implements")) {
            do {
                interfaces.add(symbols.className());
            } while (in.accept(','));
        }
        return interfaces;
    }

    private void members(String owner, ClassDeclaration declaration) {
        int methods = 0;
        while (true) {
            Position start = in.position();
            if (in.accept("field")) {
                field(owner, declaration, start);
            } else if (in.accept("method")) {
                method(owner, declaration, methods++, start);
            } else {
                return;
            }
        }
    }

    private void field(String owner, ClassDeclaration declaration, Position start) {
        int access = flags(Syntax.FIELD_FLAGS);
        String name = symbols.memberName();
        String descriptor = symbols.fieldType();
        declare(SymbolText.member(owner, name, descriptor), start);
        Literal value = in.accept('=') ? symbols.numberOrString("a number or a string") : null;
        lawful(start, () -> declaration.field(access, name, descriptor, value));
        in.endLine();
    }

    private void method(String owner, ClassDeclaration declaration, int index, Position start) {
        int access = flags(Syntax.METHOD_FLAGS);
        String name = symbols.memberName();
        String descriptor = symbols.methodType();
        declare(SymbolText.member(owner, name, descriptor), start);
        lawful(start, () -> declaration.method(access, name, descriptor));
        if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) == 0) {
            in.expect('{');
            in.endLine();
            bodies.add(new Body(classes.size(), index, in.position()));
            skipBody();
        }
        in.endLine();
    }

    private void skipBody() {
        while (!in.accept('}')) {
            if (in.atEndOfText()) {
                throw in.expected("'}' to end the method");
            }
            in.skipLine();
        }
    }

    private int flags(List<Syntax.Flag> allowed) {
        int access = 0;
        for (int before = -1; access != before; ) {
            before = access;
            for (Syntax.Flag flag : allowed) {
                access |= in.accept(flag.keyword()) ? flag.mask() : 0;
            }
        }
        return access;
    }

    private void declare(String what, Position start) {
        if (!declared.add(what)) {
            throw in.error(start, "expected a new name but " + what + " is already declared");
        }
    }

    /** Takes a step that the rules and limits of class files may refuse. */
    private <T> T lawful(Position start, Supplier<T> step) {
        try {
            return step.get();
        } catch (MalformedClassException | IllegalArgumentException | ClassTooLargeException e) {
            throw in.error(start, "a class file cannot hold this declaration: " + e.getMessage());
        }
    }
}
