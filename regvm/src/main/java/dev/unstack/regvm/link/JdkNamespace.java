package dev.unstack.regvm.link;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.JdkClasses;
import dev.unstack.translator.classfile.MethodInfo;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's classes, as one VM executes them. Each is read when it is first needed. To the passes they are the
 * program, so the JDK's methods are inlined into one another, but never into a guest's, nor a guest's into them.
 */
public final class JdkNamespace extends Namespace {
    private final BiFunction<Class<?>, ClassFile, JdkClass.Rules> rules;
    private final Map<String, JdkClass> classes = new ConcurrentHashMap<>();

    /** The loader is that of the VM's class path. */
    public JdkNamespace(
            LinkingContext context, ClassLoader loader, BiFunction<Class<?>, ClassFile, JdkClass.Rules> rules) {
        super(context, loader);
        this.rules = rules;
    }

    /** The code of a class of the JDK or of a lambda, or null if there is none to be had. */
    public @Nullable JdkClass classOf(Class<?> type) {
        if (type.isHidden()) {
            Namespace guests = attachedTo(type.getClassLoader());
            JdkClass adapter = (guests == null ? this : guests).lambdas.get(type.getName());
            return adapter != null && adapter.context == context ? adapter : null;
        }
        JdkClass known = type.isArray() ? null : defined(type.getName().replace('.', '/'));
        return known != null && known.type() == type ? known : null;
    }

    /** The JDK's class of this name, which is loaded if need be. No program can see that happen. */
    @Override
    public @Nullable JdkClass defined(String name) {
        JdkClass known = classes.get(name);
        Module module = known == null ? JdkClasses.moduleOf(name) : null;
        ClassFile file = module == null ? null : JdkClasses.find(name);
        if (file == null) {
            return known;
        }
        Class<?> type = Class.forName(module, name.replace('/', '.'));
        if (type != null) {
            classes.putIfAbsent(name, new JdkClass(this, this, file, type, rules.apply(type, file)));
        }
        return classes.get(name);
    }

    /** Makes code of ours stand for the class of a lambda that a class has linked. */
    public JdkClass addLambda(GuestClass caller, Class<?> lambda, ClassFile file) {
        var adapter = new JdkClass(this, caller.namespace(), file, lambda, null);
        caller.namespace().lambdas.put(lambda.getName(), adapter);
        return adapter;
    }

    /** Makes code of ours that has the access of a class of the JDK. */
    public JdkClass adapterIn(Class<?> neighbour, ClassFile file) {
        return new JdkClass(this, this, file, neighbour, null);
    }

    @Override
    public @Nullable ClassFile find(String name) {
        return JdkClasses.find(name);
    }

    /** Not {@code System}, whose final fields change. */
    @Override
    public boolean isGuest(String name) {
        return !name.equals("java/lang/System") && find(name) != null;
    }

    @Override
    public boolean mayInline(MethodInfo method) {
        JdkClass owner = defined(method.owner().name());
        return owner != null && owner.executes(method) && !owner.hides(method);
    }

    @Override
    public boolean letsResolve(ClassFile user, ClassFile named) {
        return true;
    }
}
