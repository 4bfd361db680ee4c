package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.verify.BytecodeVerifier;
import dev.unstack.translator.verify.VerificationException;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of the program, through its life cycle (JVMS 5): loaded, then verified and prepared, then initialised.
 *
 * <p>The host holds the static fields and the initialisation lock, in the shell. So the order of initialisers, their
 * waiting for one another and the memory of a failure are the same whether guest code or the JDK sets them off.
 */
public sealed class GuestClass extends RuntimeClass permits JdkClass {
    public final LinkingContext context;

    /** Null until the class is linked. Its fields are final, so a dispatch loop may read it without a lock. */
    public @Nullable MethodTables tables;

    private final Namespace namespace;
    private final ClassFile file;
    private final List<GuestMethod> methods;
    private final RuntimePool pool;
    private volatile @Nullable LinkageError linkFailure;
    private volatile boolean isInitialised;
    private @Nullable Class<?> standInClass;

    GuestClass(LinkingContext context, Namespace namespace, ClassFile file, Class<?> shell) {
        super(shell);
        this.context = context;
        this.namespace = namespace;
        this.file = file;
        this.pool = new RuntimePool(this);
        this.methods = new ArrayList<>(file.methods().size());
        for (MethodInfo method : file.methods()) {
            methods.add(new GuestMethod(this, method));
        }
    }

    /** Verifies and prepares this class and its supertypes, unless that has been done. */
    public void link() {
        tables();
    }

    @Override
    public MethodTables tables() {
        MethodTables known = tables;
        if (known != null) {
            return known;
        }
        if (superclass() instanceof GuestClass superclass) {
            superclass.link();
        }
        for (RuntimeClass direct : directInterfaces()) {
            if (direct instanceof GuestClass guest) {
                guest.link();
            }
        }
        // Verifying loads classes, which can run guest code, so no lock is held. Two threads at worst do it twice.
        verify();
        return prepare();
    }

    private void verify() {
        LinkageError failure = linkFailure;
        if (failure == null) {
            try {
                if (!type().isHidden()) {
                    namespace.constraints().record(name(), type(), type().getClassLoader());
                }
                BytecodeVerifier.verify(file, new LoadedTypes(this));
                return;
            } catch (VerificationException e) {
                failure = e.toError();
                linkFailure = failure;
            }
        }
        throw failure;
    }

    private synchronized MethodTables prepare() {
        MethodTables known = tables;
        if (known == null) {
            context.methodArea().log("verify", this);
            known = new MethodTables(this, methods);
            tables = known;
            context.methodArea().log("prepare", this);
        }
        return known;
    }

    @Override
    public void initialise() {
        if (!isInitialised) {
            link();
            Classes.initialise(type());
            noteIfInitialised();
        }
    }

    /** A class with no initialiser is initialised by the host alone, and we learn of it only afterwards. */
    private synchronized void noteIfInitialised() {
        if (!isInitialised && Classes.isInitialised(type())) {
            if (superclass() instanceof GuestClass superclass) {
                superclass.noteIfInitialised();
            }
            isInitialised = true;
            if (initialiser() == null) {
                context.methodArea().log("initialise", this);
            }
        }
    }

    @Override
    public boolean isInitialised() {
        return isInitialised;
    }

    private @Nullable GuestMethod initialiser() {
        for (GuestMethod method : methods) {
            if (method.info().isClassInitialiser()) {
                return method;
            }
        }
        return null;
    }

    /** The body of the shell's initialiser. */
    public void runInitialiser() {
        GuestMethod initialiser = initialiser();
        if (initialiser == null) {
            return;
        }
        link();
        if (superclass() instanceof GuestClass superclass) {
            superclass.noteIfInitialised();
        }
        context.methodArea().log("initialise", this);
        context.runInitialiser(initialiser);
    }

    /** Whether the engine would run all constructors up to that of {@code Object}, which registers a finaliser. */
    public boolean hasFinaliser() {
        boolean isDeclared = false;
        RuntimeClass type = this;
        for (; type instanceof GuestClass guest; type = type.superclass()) {
            isDeclared |= guest.file.method("finalize", "()V") != null;
        }
        return isDeclared && type != null && (type.type() == Object.class || context.executesJdk());
    }

    /** Whether this is code of ours that stands for the JDK's glue, and so is neither counted nor observed. */
    public boolean isAdapter() {
        return false;
    }

    /** Whether stack traces leave out a method that runs in this class's code. */
    public boolean hides(MethodInfo method) {
        return type().isHidden() && method.owner() == file;
    }

    /** The field that a name means to this class's code. */
    @Nullable
    RuntimeField findField(Class<?> named, String name, String descriptor) {
        return MemberLookup.field(RuntimeClass.of(named), name, descriptor);
    }

    /** Whether another class cannot be unloaded before this one anyway. */
    public boolean keepsAlive(Class<?> other) {
        if (other.isArray()) {
            return keepsAlive(other.getComponentType());
        } else if (other.isHidden() && Namespace.guestOf(other) != null) {
            return other == type();
        }
        ClassLoader loader = other.getClassLoader();
        return descendsFrom(loader) || Loaders.isBuiltIn(loader);
    }

    /** An object with this class's fields, on which a constructor runs until the host has made the real one usable. */
    public Object newStandIn() throws InstantiationException {
        return Classes.allocate(file.isAbstract() ? concreteSubclass() : type());
    }

    private synchronized Class<?> concreteSubclass() {
        if (standInClass == null) {
            standInClass = namespace.concreteSubclassOf(this);
        }
        return standInClass;
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public List<GuestMethod> methods() {
        return methods;
    }

    @Override
    public @Nullable GuestMethod declaredMethod(String name, String descriptor) {
        MethodInfo method = file.method(name, descriptor);
        return method == null ? null : methods.get(method.index());
    }

    @Override
    public @Nullable RuntimeField declaredField(String name, String descriptor) {
        FieldInfo field = file.field(name, descriptor);
        return field == null ? null : field(field);
    }

    public RuntimeField field(FieldInfo field) {
        return new RuntimeField(this, field.name(), field.descriptor(), field.access(), type(), offsetOf(field));
    }

    private long offsetOf(FieldInfo field) {
        // Reflection would load the type of every field, so it is kept for fields that share their name.
        for (FieldInfo other : file.fields()) {
            if (other != field && other.name().equals(field.name())) {
                Field reflected = type().getDeclaredFields()[field.index()];
                return ByOffset.offsetOf(reflected, field.isStatic());
            }
        }
        return ByOffset.offsetOf(type(), field.name());
    }

    /** The loader that lives at least as long as this class. */
    ClassLoader nearestLoader() {
        return type().getClassLoader();
    }

    private boolean descendsFrom(@Nullable ClassLoader ancestor) {
        ClassLoader loader = nearestLoader();
        while (loader != null && loader != ancestor) {
            loader = loader.getParent();
        }
        return loader == ancestor;
    }

    public Namespace namespace() {
        return namespace;
    }

    public ClassFile file() {
        return file;
    }

    public RuntimePool pool() {
        return pool;
    }

    public Lookup lookup() {
        return Handles.lookupOf(type());
    }

    public @Nullable String loaderName() {
        ClassLoader loader = type().getClassLoader();
        return loader == null ? null : loader.getName();
    }
}
