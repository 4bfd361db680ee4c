package dev.unstack.translator.assemble;

import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MalformedClassException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.WrittenIr;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Program;
import dev.unstack.translator.text.IrParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.LimitExceededException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Turns a program in IR into class files of version 61. The IR does not say which class a reference has, so code that
 * misuses one assembles all the same, and is refused by the verifier when it is loaded.
 *
 * <p>The bytecode is for the stack machine and the real JVM. Each class also {@link WrittenIr keeps its IR}, for the
 * machines that are made from IR.
 */
public final class IrAssembler {
    private static final String OBJECT = "java/lang/Object";

    private final Program program;
    private final ClassHierarchy hierarchy;
    private final @Nullable String sourceFile;
    private final Map<String, ClassFile> declared = new HashMap<>();

    private IrAssembler(Program program, ClassHierarchy hierarchy, @Nullable String sourceFile) {
        this.program = program;
        this.hierarchy = hierarchy;
        this.sourceFile = sourceFile;
        program.classes().forEach(file -> declared.put(file.name(), file));
    }

    /**
     * {@return the bytes of each class by its internal name, in the program's order}
     *
     * @param program the program
     * @param hierarchy the classes that it uses but does not declare
     * @throws BadInputException if a class file cannot express the program
     * @throws dev.unstack.translator.analysis.InvalidIrException if a function breaks a rule of the IR
     */
    public static Map<String, byte[]> assemble(Program program, ClassHierarchy hierarchy) {
        return new IrAssembler(program, hierarchy, null).assembleAll();
    }

    /**
     * {@return the classes that a file of IR text describes} Their stack traces name that file.
     *
     * @throws BadInputException if the file is unreadable or malformed, or a class file cannot express it
     */
    public static Map<String, byte[]> compile(Path file, ClassHierarchy hierarchy) {
        return new IrAssembler(IrParser.parse(file), hierarchy, String.valueOf(file.getFileName())).assembleAll();
    }

    private Map<String, byte[]> assembleAll() {
        Map<String, byte[]> classes = new LinkedHashMap<>();
        for (ClassFile file : program.classes()) {
            try {
                classes.put(file.name(), assemble(file));
            } catch (MethodTooLargeException | ClassTooLargeException | MalformedClassException e) {
                throw refusal(file.name(), e.getMessage(), e);
            }
        }
        return classes;
    }

    /** ASM moves code when it widens a jump, so only a finished class can tell where each operation stands. */
    private byte[] assemble(ClassFile file) {
        Map<MethodInfo, WrittenBody> bodies = new HashMap<>();
        for (MethodInfo method : file.methods()) {
            if (method.code() != null) {
                bodies.put(method, new WrittenBody(bodyOf(method), hierarchy));
            }
        }
        ClassFile assembled = ClassFile.parse(write(file, bodies, false));
        ClassFile marked = ClassFile.parse(write(file, bodies, true));
        List<String> texts = new ArrayList<>();
        for (MethodInfo method : file.methods()) {
            WrittenBody body = bodies.get(method);
            texts.add(
                    body == null
                            ? ""
                            : body.text(
                                    assembled.methods().get(method.index()),
                                    marked.methods().get(method.index()).requireCode()));
        }
        return WrittenIr.attach(assembled.bytes(), texts);
    }

    private Function bodyOf(MethodInfo method) {
        Function body = program.body(method);
        if (body == null) {
            throw refusal(method.toString(), "the program has no function for it", null);
        }
        return body;
    }

    private byte[] write(ClassFile file, Map<MethodInfo, WrittenBody> bodies, boolean marksOperations) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                List<String> shared = superclasses(first);
                shared.retainAll(superclasses(second));
                return shared.isEmpty() ? OBJECT : shared.get(0);
            }
        };
        String[] interfaces = file.interfaces().toArray(new String[0]);
        writer.visit(Opcodes.V17, file.access(), file.name(), null, file.superName(), interfaces);
        writer.visitSource(sourceFile, null);
        for (FieldInfo field : file.fields()) {
            Constant value = field.constantValue();
            Object initial = value == null ? null : AsmConstants.of(value);
            writer.visitField(field.access(), field.name(), field.descriptor(), null, initial);
        }
        for (MethodInfo method : file.methods()) {
            MethodVisitor out = writer.visitMethod(method.access(), method.name(), method.descriptor(), null, null);
            WrittenBody body = bodies.get(method);
            if (body != null) {
                assemble(method, new MethodAssembler(body.code(), out, marksOperations));
            }
        }
        return writer.toByteArray();
    }

    private void assemble(MethodInfo method, MethodAssembler assembler) {
        try {
            assembler.assemble();
        } catch (UnsupportedOperationException | LimitExceededException e) {
            throw refusal(method.toString(), e.getMessage(), e);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | AssertionError e) {
            // How ASM reports an overlong string, and code whose frames it cannot infer.
            throw refusal(method.toString(), "it misuses a reference or has too long a name or string", e);
        }
    }

    private BadInputException refusal(String what, @Nullable String why, @Nullable Throwable cause) {
        var refusal = new BadInputException(
                (sourceFile == null ? "" : sourceFile + ": ") + "cannot assemble " + what + ": " + why);
        refusal.initCause(cause);
        return refusal;
    }

    /** A class and its superclasses, as far as they are known. */
    private List<String> superclasses(String className) {
        List<String> chain = new ArrayList<>();
        for (String name = className; name != null && chain.size() < ClassHierarchy.MAX_DEPTH; ) {
            chain.add(name);
            ClassFile file = declared.containsKey(name) ? declared.get(name) : hierarchy.find(name);
            name = file == null ? null : file.superName();
        }
        return chain;
    }
}
