package dev.unstack.translator.text;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MalformedClassException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.ClassDeclaration;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.text.Scanner.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/** Reads the origin that may end a line. An inlined method that the text does not declare gets a bare declaration. */
final class OriginParser {
    private static final int MAX_INLINING = 256;

    private final Scanner in;
    private final SymbolParser symbols;
    private final Map<MethodRef, MethodInfo> methods = new HashMap<>();

    OriginParser(Scanner in, SymbolParser symbols, List<ClassFile> classes) {
        this.in = in;
        this.symbols = symbols;
        for (ClassFile file : classes) {
            for (MethodInfo method : file.methods()) {
                methods.put(new MethodRef(file.name(), method.name(), method.descriptor(), false), method);
            }
        }
    }

    /** With none written, the origin is this line of the text, so that stack traces point into hand-written IR. */
    Origin origin(MethodInfo outermost) {
        if (!in.sees('@')) {
            return new Origin(outermost, 0, in.position().line() + 1, null);
        }
        List<Origin> inlined = new ArrayList<>();
        Origin origin = place(outermost);
        while (in.accept("in")) {
            if (inlined.size() == MAX_INLINING) {
                throw in.error(in.position(), "calls may be inlined at most " + MAX_INLINING + " deep");
            }
            inlined.add(new Origin(inlinedMethod(), origin.offset(), origin.line(), null));
            origin = place(outermost);
        }
        if (origin.offset() == Origin.ENTRY) {
            throw in.error(in.position(), "expected 'in' and the inlined method after @entry");
        }
        for (int i = inlined.size() - 1; i >= 0; i--) {
            origin = inlined.get(i).inlinedAt(origin);
        }
        return origin;
    }

    private Origin place(MethodInfo method) {
        in.expect('@');
        int offset = in.accept("entry") ? Origin.ENTRY : in.natural("a bytecode offset");
        return new Origin(method, offset, in.accept(':') ? in.natural("a line number") : -1, null);
    }

    private MethodInfo inlinedMethod() {
        Position start = in.position();
        try {
            return methods.computeIfAbsent(symbols.method(false), OriginParser::declare);
        } catch (MalformedClassException | IllegalArgumentException e) {
            throw in.error(start, "no class can have this method: " + e.getMessage());
        }
    }

    private static MethodInfo declare(MethodRef ref) {
        int access = ref.isConstructor() ? 0 : Opcodes.ACC_STATIC;
        ClassFile file = new ClassDeclaration(ref.owner())
                .method(access, ref.name(), ref.descriptor())
                .build();
        return file.methods().get(0);
    }
}
