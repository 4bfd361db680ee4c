package dev.unstack.translator.ir;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Classes whose methods are given as IR. The class files only declare: the functions are the bodies. */
public final class Program {
    private final List<ClassFile> classes;
    private final List<Function> functions;
    private final Map<MethodInfo, Function> bodies = new HashMap<>();

    /** Makes a program of classes, and of bodies for those of their methods that are neither abstract nor native. */
    public Program(List<ClassFile> classes, List<Function> functions) {
        this.classes = List.copyOf(classes);
        this.functions = List.copyOf(functions);
        for (Function function : functions) {
            bodies.put(function.method(), function);
        }
    }

    /** {@return the declarations of the classes} */
    public List<ClassFile> classes() {
        return classes;
    }

    /** {@return all the functions} */
    public List<Function> functions() {
        return functions;
    }

    /** {@return the body of a method of one of the classes, or null if it has none} */
    public @Nullable Function body(MethodInfo method) {
        return bodies.get(method);
    }

    /**
     * {@return the first function whose method has this name}
     *
     * @throws IllegalArgumentException if there is none
     */
    public Function function(String methodName) {
        for (Function function : functions) {
            if (function.method().name().equals(methodName)) {
                return function;
            }
        }
        throw new IllegalArgumentException("the program has no function named " + methodName);
    }
}
