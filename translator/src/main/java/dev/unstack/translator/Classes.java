package dev.unstack.translator;

import dev.unstack.translator.assemble.IrAssembler;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.translator.classfile.ClassSource;
import dev.unstack.translator.classfile.MalformedClassException;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Program;
import dev.unstack.translator.verify.BytecodeVerifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes of some inputs, with their libraries and the JDK behind them. An input is a {@code .java}, {@code .class}
 * or {@code .ir} file, a jar, or a folder of class files. None of it is ever run. Threads may share an instance.
 */
public final class Classes implements ClassHierarchy, ClassSource, AutoCloseable {
    private final Set<String> names;
    private final Map<String, byte[]> inMemory;
    private final ClassPath onDisk;
    private final ClassHierarchy libraries;
    private final Map<String, ClassFile> parsed = new ConcurrentHashMap<>();

    private Classes(Set<String> names, Map<String, byte[]> inMemory, List<Path> searchPath) {
        this.names = names;
        this.inMemory = inMemory;
        onDisk = ClassPath.of(searchPath);
        libraries = ClassHierarchy.of(onDisk);
    }

    /**
     * {@return the classes of inputs that need no library}
     *
     * @param inputs files and folders
     * @throws BadInputException if one is missing or damaged, holds no class, or does not compile
     */
    public static Classes open(Path... inputs) {
        return open(List.of(inputs), List.of());
    }

    /**
     * {@return the classes of some inputs}
     *
     * @param inputs files and folders
     * @param libraries jars and folders that the inputs use. Only a source file cannot do without them
     * @throws BadInputException if an input is missing or damaged, holds no class, or does not compile
     */
    public static Classes open(List<Path> inputs, List<Path> libraries) {
        Inputs read = new Inputs(inputs, libraries);
        return new Classes(read.names(), read.inMemory(), read.searchPath());
    }

    /**
     * {@return the class files that do what a program in IR does, ready to be run}
     *
     * @param program a program that uses no class but its own and the JDK's
     * @throws BadInputException if a class file cannot express it
     */
    public static Classes of(Program program) {
        Map<String, byte[]> classes = IrAssembler.assemble(program, ClassHierarchy.of(name -> null));
        return new Classes(classes.keySet(), classes, List.of());
    }

    /** {@return the internal names of the inputs' own classes} */
    public List<String> names() {
        return List.copyOf(names);
    }

    /**
     * {@return one of the inputs' own classes}
     *
     * @param name a name such as {@code org.example.Demo} or {@code org/example/Demo}
     * @throws BadInputException if there is no such class, or it is damaged
     */
    public ClassFile get(String name) {
        String key = names.contains(name) ? name : name.replace('.', '/');
        ClassFile known = parsed.get(key);
        if (known != null) {
            return known;
        }
        ClassFile file = parse(key);
        known = parsed.putIfAbsent(key, file);
        return known == null ? file : known;
    }

    private ClassFile parse(String name) {
        byte[] bytes = inMemory.get(name);
        if (bytes != null) {
            return ClassFile.parse(bytes);
        }
        ClassPath.Found found = names.contains(name) ? onDisk.find(name) : null;
        if (found == null) {
            throw new BadInputException("the input has no class " + name.replace('/', '.'));
        }
        try {
            return ClassFile.parse(found.bytes());
        } catch (MalformedClassException e) {
            throw new BadInputException(found.describe() + ": " + e.getMessage(), e);
        }
    }

    /**
     * {@return the methods with code that go by a name, of which there is at least one}
     *
     * @param name {@code Class.method}. The class may be given without its package, and a descriptor may follow to
     *     choose among overloads, as in {@code Math.abs(I)I}
     * @throws BadInputException if there is none
     */
    public List<MethodInfo> methods(String name) {
        MethodPattern pattern = MethodPattern.parse(name);
        List<ClassFile> owners = new ArrayList<>();
        for (String className : pattern.classesAmong(names)) {
            owners.add(get(className));
        }
        return pattern.methodsOf(owners);
    }

    /**
     * {@return the one method with code that goes by a name}
     *
     * @param name a name as for {@link #methods}
     * @throws BadInputException if there is none, or more than one
     */
    public MethodInfo method(String name) {
        List<MethodInfo> methods = methods(name);
        if (methods.size() > 1) {
            throw new BadInputException(name + " is ambiguous; name one of " + methods);
        }
        return methods.get(0);
    }

    /**
     * {@return a method in SSA form, before any pass}
     *
     * @param name a name as for {@link #method}
     * @throws BadInputException unless exactly one method has that name, and its bytecode verifies
     */
    public Function lift(String name) {
        MethodInfo method = method(name);
        BytecodeVerifier.verifyLeniently(method, this);
        return new Translator(TranslationOptions.at(Level.O1), this).lift(method);
    }

    @Override
    public @Nullable ClassFile find(String internalName) {
        ClassFile known = parsed.get(internalName);
        if (known == null && !names.contains(internalName)) {
            return libraries.find(internalName);
        }
        try {
            ClassFile file = known != null ? known : get(internalName);
            return file.name().equals(internalName) ? file : null;
        } catch (BadInputException e) {
            // The fault is reported to whoever asks for the class itself.
            return null;
        }
    }

    @Override
    public boolean isGuest(String internalName) {
        return names.contains(internalName) ? find(internalName) != null : libraries.isGuest(internalName);
    }

    @Override
    public byte @Nullable [] read(String internalName) {
        byte[] bytes = inMemory.get(internalName);
        return bytes != null ? bytes : onDisk.read(internalName);
    }

    /** Closes the jars. Classes that were already read stay usable. */
    @Override
    public void close() {
        onDisk.close();
    }
}
