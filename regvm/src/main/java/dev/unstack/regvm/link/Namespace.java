package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.FieldInfo;
import dev.unstack.translator.classfile.JdkClasses;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The guest classes that one class loader has defined. It is attached to that loader, and lives as long. */
public sealed class Namespace implements ClassHierarchy permits JdkNamespace {

    /** A loader that gives the JDK's own class for each name of the JDK, and that no program can see being asked. */
    public interface Transparent {}

    /** Hands a shell to the host, in whichever way the guest asked for its class to be defined. */
    public interface Definer {
        Class<?> define(byte[] shell) throws Throwable;
    }

    /** What the engine keeps for these classes, under this object's lock. */
    public @Nullable Object attachment;

    final LinkingContext context;
    final ClassLoader loader;

    /** The adapters of the lambdas of these classes, by the name of the real class, if the VM executes the JDK. */
    final Map<String, JdkClass> lambdas = new ConcurrentHashMap<>();

    private final Map<String, GuestClass> classes = new ConcurrentHashMap<>();

    private final Map<String, List<ClassFile>> subtypes = new ConcurrentHashMap<>();

    /** Classes on their way in: another thread can meet a shell before the call that defines it has returned. */
    private final Map<String, ClassFile> arriving = new ConcurrentHashMap<>();

    /** Names that the loader has been given a class for without being asked. */
    private final Set<String> unasked = ConcurrentHashMap.newKeySet();

    private final LoaderConstraints constraints;

    Namespace(LinkingContext context, ClassLoader loader) {
        this.context = context;
        this.loader = loader;
        this.constraints = new LoaderConstraints(context);
    }

    public static Namespace of(LinkingContext context, ClassLoader loader) {
        Namespace known = Loaders.attachmentOf(loader, Namespace.class);
        return known != null ? known : Loaders.attach(loader, Namespace.class, new Namespace(context, loader));
    }

    /** The guest class of which this is the shell, or null for any other class. */
    public static @Nullable GuestClass guestOf(Class<?> type) {
        if (Classes.attachmentOf(type) instanceof GuestClass guest) {
            return guest;
        }
        Namespace namespace = attachedTo(type.getClassLoader());
        return namespace == null ? null : namespace.withoutAttachment(type);
    }

    static @Nullable Namespace attachedTo(@Nullable ClassLoader loader) {
        return loader == null ? null : Loaders.attachmentOf(loader, Namespace.class);
    }

    private @Nullable GuestClass withoutAttachment(Class<?> type) {
        ClassFile file = type.isHidden() ? null : arriving.get(type.getName().replace('.', '/'));
        if (file != null) {
            return register(file, type);
        }
        return Classes.attachmentOf(type) instanceof GuestClass justArrived ? justArrived : null;
    }

    /** Defines a guest class. The host loads its supertypes and checks them, exactly as it would for the original. */
    public GuestClass define(ClassFile file, byte[] shell, Definer definer) {
        boolean isFirst = !classes.containsKey(file.name()) && arriving.putIfAbsent(file.name(), file) == null;
        try {
            return register(file, definer.define(shell));
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        } finally {
            if (isFirst) {
                arriving.remove(file.name());
            }
        }
    }

    /** Notes that the JVM will no longer ask the loader for a class, so that we must once the guest resolves it. */
    public void oweRequestFor(String name) {
        unasked.add(name);
    }

    /** Loads a class through the loader, as resolution does. */
    Class<?> load(String name) throws ClassNotFoundException {
        String binaryName = name.replace('/', '.');
        if (unasked.remove(name)) {
            loader.loadClass(binaryName);
        }
        return Classes.load(binaryName, loader);
    }

    public LoaderConstraints constraints() {
        return constraints;
    }

    private synchronized GuestClass register(ClassFile file, Class<?> shell) {
        if (Classes.attachmentOf(shell) instanceof GuestClass known) {
            return known;
        }
        var guest = new GuestClass(context, this, file, shell);
        Classes.attach(shell, guest);
        if (!shell.isHidden()) {
            classes.put(file.name(), guest);
            addSubtype(file.superName(), file);
            for (String implemented : file.interfaces()) {
                addSubtype(implemented, file);
            }
        }
        context.methodArea().add(guest);
        context.classLoaded(guest);
        return guest;
    }

    private void addSubtype(@Nullable String supertype, ClassFile file) {
        if (supertype != null && !supertype.equals(Descriptors.OBJECT)) {
            subtypes.putIfAbsent(supertype, new CopyOnWriteArrayList<>());
            subtypes.getOrDefault(supertype, List.of()).add(file);
        }
    }

    /** A hidden subclass that adds nothing, so that something with an abstract class's fields can be allocated. */
    Class<?> concreteSubclassOf(GuestClass guest) {
        var out = new ClassWriter(0);
        out.visit(Opcodes.V17, Opcodes.ACC_SYNTHETIC, guest.name() + "$$StandIn", null, guest.name(), null);
        try {
            return guest.lookup().defineHiddenClass(out.toByteArray(), false).lookupClass();
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot extend " + guest, e);
        }
    }

    /** The class of this name that the loader has defined so far, or null. */
    public @Nullable GuestClass defined(String name) {
        return classes.get(name);
    }

    /** A guest class is unknown until it is loaded: the program may yet define another under its name. */
    @Override
    public @Nullable ClassFile find(String name) {
        GuestClass defined = classes.get(name);
        if (defined != null) {
            return defined.file();
        }
        return loader instanceof Transparent || name.startsWith("java/") ? JdkClasses.find(name) : null;
    }

    @Override
    public boolean letsResolve(ClassFile user, ClassFile named) {
        String name = named.name();
        if (user == named) {
            return true;
        } else if (!(loader instanceof Transparent)
                && Loaders.alreadyLoadedBy(loader, name.replace('/', '.')) == null) {
            return false; // The loader is due to be asked, and may refuse.
        }
        Module from = moduleOf(user);
        Module to = moduleOf(named);
        return from.canRead(to) && to.isExported(ClassFile.packageOf(name).replace('/', '.'), from);
    }

    private Module moduleOf(ClassFile file) {
        GuestClass defined = classes.get(file.name());
        Module module = defined != null ? defined.type().getModule() : JdkClasses.moduleOf(file.name());
        return module != null ? module : loader.getUnnamedModule();
    }

    @Override
    public boolean isInitialised(ClassFile file) {
        GuestClass defined = defined(file.name());
        return defined != null && defined.file() == file && defined.isInitialised();
    }

    @Override
    public @Nullable Constant staticValue(FieldInfo info) {
        GuestClass owner = defined(info.owner().name());
        if (owner == null || !isInitialised(info.owner())) {
            return null;
        }
        RuntimeField field = owner.field(info);
        long bits = field.isReference() ? 0 : field.getBits(field.staticHolder());
        return switch (field.kind()) {
            case 'L' -> null;
            case 'J' -> new Constant.OfLong(bits);
            case 'F' -> new Constant.OfFloat(Float.intBitsToFloat((int) bits));
            case 'D' -> new Constant.OfDouble(Double.longBitsToDouble(bits));
            default -> new Constant.OfInt((int) bits);
        };
    }

    @Override
    public List<ClassFile> loadedSubtypes(String name) {
        return subtypes.getOrDefault(name, List.of());
    }

    @Override
    public boolean isGuest(String name) {
        return classes.containsKey(name);
    }
}
