package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import org.jspecify.annotations.Nullable;

/**
 * The code of a class that the host has loaded, for a VM that executes the JDK too. The host still verifies and
 * initialises the class, and names still resolve to its {@link HostClass}. Only a method's body comes from here.
 *
 * <p>An <em>adapter</em> is one whose class file we have written, for code that the JDK generates and keeps no file of.
 */
public final class JdkClass extends GuestClass {
    /** Which methods of one class an engine may run, and which of them a stack trace leaves out. */
    public interface Rules {
        boolean staysOnHost(MethodInfo method);

        boolean isHidden(MethodInfo method);
    }

    private final JdkNamespace jdk;

    /** Null for an adapter. */
    private final @Nullable Rules rules;

    JdkClass(JdkNamespace jdk, Namespace namespace, ClassFile file, Class<?> type, @Nullable Rules rules) {
        super(jdk.context, namespace, file, type);
        this.jdk = jdk;
        this.rules = rules;
    }

    @Override
    public boolean isAdapter() {
        return rules == null;
    }

    /** Whether an engine runs this method of the class. */
    public boolean executes(MethodInfo method) {
        return method.code() != null && (rules == null || !rules.staysOnHost(method));
    }

    @Override
    public boolean hides(MethodInfo method) {
        return rules == null || rules.isHidden(method);
    }

    @Override
    public void link() {}

    @Override
    public MethodTables tables() {
        return HostClass.forType(type()).tables();
    }

    @Override
    public void initialise() {
        Classes.initialise(type());
    }

    @Override
    public boolean isInitialised() {
        return Classes.isInitialised(type());
    }

    /** This code lives as long as its VM, and so as long as the program's class path. */
    @Override
    ClassLoader nearestLoader() {
        ClassLoader loader = type().getClassLoader();
        return loader == null || Loaders.isBuiltIn(loader) ? jdk.loader : loader;
    }

    /** By class files, since reflection hides the fields of {@code Class}, {@code Method} and a few more. */
    @Override
    @Nullable
    RuntimeField findField(Class<?> named, String name, String descriptor) {
        for (Class<?> above = named; above != null; above = above.getSuperclass()) {
            JdkClass declarer = above == type() ? this : jdk.classOf(above);
            RuntimeField field = declarer == null ? null : declarer.declaredField(name, descriptor);
            if (field != null && (above == named || !field.isStatic())) {
                return field;
            }
        }
        return super.findField(named, name, descriptor);
    }
}
