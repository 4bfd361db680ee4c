package course;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.unstack.translator.FrontEnd;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.ir.ClassDeclaration;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Program;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Parses a small part of Java, declares its class, and has {@link MethodCompiler} write each method.
 *
 * <p>A program is one class with {@code main} and static methods from ints to an int. The statements are blocks,
 * {@code int x = e;}, {@code x = e;}, {@code if} with or without {@code else}, {@code while}, {@code return e;} and
 * {@code System.out.println(e);}. An expression has literals, variables, calls, brackets, {@code + - * / %} and a minus
 * sign. A condition has {@code < <= > >= == !=}, brackets, and {@code && || !}.
 */
public final class MiniJava implements FrontEnd {
    @Override
    public Program compile(Path source) throws IOException {
        ClassTree tree = parse(source);
        List<MethodTree> methods =
                tree.getMembers().stream().map(MethodTree.class::cast).toList();
        ClassDeclaration declaration = new ClassDeclaration(tree.getSimpleName().toString());
        for (MethodTree method : methods) {
            declaration.method(
                    Modifier.PUBLIC | Modifier.STATIC, method.getName().toString(), descriptorOf(method));
        }
        ClassFile file = declaration.build();
        List<Function> functions = new ArrayList<>();
        for (MethodInfo method : file.methods()) {
            functions.add(new MethodCompiler(method).compile(methods.get(method.index())));
        }
        return new Program(List.of(file), functions);
    }

    private static String descriptorOf(MethodTree method) {
        return method.getName().contentEquals("main")
                ? "([Ljava/lang/String;)V"
                : descriptor(method.getParameters().size());
    }

    /** The descriptor of a method that takes so many ints and returns one. */
    static String descriptor(int parameterCount) {
        return "(" + "I".repeat(parameterCount) + ")I";
    }

    private static ClassTree parse(Path source) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            JavacTask task = (JavacTask) javac.getTask(null, files, null, null, null, files.getJavaFileObjects(source));
            return (ClassTree) task.parse().iterator().next().getTypeDecls().get(0);
        }
    }
}
