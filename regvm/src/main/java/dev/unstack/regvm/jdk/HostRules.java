package dev.unstack.regvm.jdk;

import dev.unstack.regvm.link.JdkClass;
import dev.unstack.regvm.patch.PatchedMethods;
import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.JdkClasses;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Which Java methods of one of the JDK's classes stay on the host, with all that they call but the program's code. */
final class HostRules implements JdkClass.Rules {
    /** The starts of the names of classes that stay whole. So does every class loader. */
    private static final List<String> MACHINERY = List.of(
            // Loading and linking.
            "java/lang/invoke/",
            "sun/invoke/",
            "java/lang/Module",
            "jdk/internal/loader/",
            "jdk/internal/module/",
            "jdk/internal/jimage/",
            // They read the host's frames, or switch them.
            "java/lang/StackWalker",
            "java/lang/StackStreamFactory",
            "java/lang/VirtualThread",
            "jdk/internal/vm/Continuation",
            "jdk/internal/misc/ScopedMemoryAccess",
            // The collector and the JVM give these a meaning that their bytecode lacks.
            "java/lang/ref/Reference",
            "java/lang/ref/Finalizer",
            "java/lang/Shutdown",
            "jdk/internal/event/",
            "jdk/jfr/");

    /** Even HotSpot's interpreter has machine code for these, and it may round otherwise than their Java code. */
    private static final Set<String> MATH =
            Set.of("sin", "cos", "tan", "tanh", "log", "log10", "exp", "pow", "sqrt", "cbrt", "fma");

    private static final String CALLER_SENSITIVE = "Ljdk/internal/reflect/CallerSensitive;";
    private static final String HIDDEN = "Ljdk/internal/vm/annotation/Hidden;";

    /** Methods, each by its name and descriptor. */
    private record Marks(Set<String> onHost, Set<String> hidden) {}

    private final Class<?> type;
    private final ClassFile file;
    private final BiPredicate<Class<?>, String> isSubstituted;
    private final boolean isMachinery;
    private volatile @Nullable Marks marks;

    HostRules(Class<?> type, ClassFile file, BiPredicate<Class<?>, String> isSubstituted) {
        this.type = type;
        this.file = file;
        this.isSubstituted = isSubstituted;
        this.isMachinery =
                ClassLoader.class.isAssignableFrom(type) || MACHINERY.stream().anyMatch(file.name()::startsWith);
    }

    @Override
    public boolean staysOnHost(MethodInfo method) {
        return isMachinery
                || isSubstituted.test(type, method.name())
                || (type == Math.class && MATH.contains(method.name()))
                || (type == StrictMath.class && method.name().equals("sqrt"))
                || (method.isConstructor() && hasFinaliser())
                || marks().onHost.contains(method.name() + method.descriptor());
    }

    @Override
    public boolean isHidden(MethodInfo method) {
        return marks().hidden.contains(method.name() + method.descriptor());
    }

    /** Only the host's constructor of {@code Object} registers an object for its finaliser, unless that is empty. */
    private boolean hasFinaliser() {
        for (ClassFile above = file; above != null && above.superName() != null; ) {
            MethodInfo finaliser = above.method("finalize", "()V");
            Bytecode code = finaliser == null ? null : finaliser.code();
            if (finaliser != null) {
                return code == null || code.length() > 1;
            }
            above = JdkClasses.find(above.superName());
        }
        return false;
    }

    /** The hooks of a patched method must act, and a caller-sensitive one looks at the host's frames. */
    private Marks marks() {
        Marks known = marks;
        if (known == null) {
            known = new Marks(new HashSet<>(PatchedMethods.of(type)), new HashSet<>());
            var outline = new ClassNode();
            new ClassReader(file.bytes()).accept(outline, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
            for (MethodNode method : outline.methods) {
                if (isMarked(method, CALLER_SENSITIVE)) {
                    known.onHost.add(method.name + method.desc);
                }
                if (isMarked(method, HIDDEN)) {
                    known.hidden.add(method.name + method.desc);
                }
            }
            marks = known;
        }
        return known;
    }

    private static boolean isMarked(MethodNode method, String annotation) {
        List<AnnotationNode> annotations = method.visibleAnnotations;
        return annotations != null && annotations.stream().anyMatch(found -> found.desc.equals(annotation));
    }
}
