package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The run-time constant pool of one class: what its symbolic references resolve to (JVMS 5.4.3). Each is resolved when
 * an instruction first uses it. A class that could not be resolved never can be afterwards.
 */
public final class RuntimePool {
    private final GuestClass owner;
    private final Map<String, Class<?>> classes = new ConcurrentHashMap<>();
    private final Map<String, LinkageError> failedClasses = new ConcurrentHashMap<>();
    private final Map<FieldRef, RuntimeField> fields = new ConcurrentHashMap<>();
    private final Map<MethodRef, RuntimeMethod> methods = new ConcurrentHashMap<>();
    private final DynamicLinker dynamic;

    RuntimePool(GuestClass owner) {
        this.owner = owner;
        this.dynamic = new DynamicLinker(owner);
    }

    public GuestClass owner() {
        return owner;
    }

    /** Constants and call sites. */
    public DynamicLinker dynamic() {
        return dynamic;
    }

    /** The pool in which the names of an inlined method resolve. */
    public RuntimePool of(MethodInfo inlined) {
        ClassFile file = inlined.owner();
        if (file == owner.file()) {
            return this;
        }
        GuestClass guest = owner instanceof JdkClass
                ? Objects.requireNonNull(owner.namespace().defined(file.name()))
                : (GuestClass) RuntimeClass.of(load(file.name()));
        guest.link();
        return guest.pool();
    }

    /** Loads a class through this class's loader, with no check of access. */
    public Class<?> load(String name) {
        if (name.equals(owner.name())) {
            return owner.type();
        } else if (name.charAt(0) == '[') {
            return loadArray(name);
        }
        try {
            ClassLoader loader = owner.type().getClassLoader();
            Class<?> type = owner.namespace().load(name);
            if (!name.startsWith("java/")) {
                owner.namespace().constraints().record(name, type, loader);
            }
            return type;
        } catch (ClassNotFoundException e) {
            owner.context.adopt(e);
            var error = new NoClassDefFoundError(name);
            error.initCause(e);
            throw error;
        }
    }

    private Class<?> loadArray(String descriptor) {
        try {
            return loadType(descriptor.substring(1)).arrayType();
        } catch (NoClassDefFoundError e) {
            if (descriptor.endsWith("[L" + e.getMessage() + ";") || descriptor.equals("[" + e.getMessage())) {
                Throwables.setMessage(e, descriptor);
            }
            throw e;
        }
    }

    /** Loads the type of a field descriptor. */
    public Class<?> loadType(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case 'L' -> load(descriptor.substring(1, descriptor.length() - 1));
            case '[' -> load(descriptor);
            case 'Z' -> boolean.class;
            case 'B' -> byte.class;
            case 'C' -> char.class;
            case 'S' -> short.class;
            case 'I' -> int.class;
            case 'J' -> long.class;
            case 'F' -> float.class;
            case 'D' -> double.class;
            default -> void.class;
        };
    }

    /** What a name resolves to, if that is known without loading a class; otherwise null. */
    public @Nullable Class<?> knownClass(String name) {
        Class<?> resolved = classes.get(name);
        GuestClass defined = resolved == null ? owner.namespace().defined(name) : null;
        return defined != null && Access.allowsClass(owner.type(), defined.type()) ? defined.type() : resolved;
    }

    public Class<?> resolveClass(String name) {
        Class<?> type = classes.get(name);
        if (type != null) {
            return type;
        }
        LinkageError earlier = failedClasses.get(name);
        if (earlier != null) {
            throw DynamicLinker.again(earlier);
        }
        try {
            type = load(name);
            Access.checkClass(owner.type(), type);
        } catch (LinkageError e) {
            failedClasses.putIfAbsent(name, e);
            throw e;
        }
        classes.put(name, type);
        return type;
    }

    /** The class of a new array. Only {@code multianewarray} names it; {@code anewarray} names its component. */
    public Class<?> resolveArrayClass(String descriptor, boolean isNamedWhole) {
        if (isNamedWhole || descriptor.length() == 2) {
            return resolveClass(descriptor);
        }
        boolean holdsArrays = descriptor.charAt(1) == '[';
        return resolveClass(holdsArrays ? descriptor.substring(1) : descriptor.substring(2, descriptor.length() - 1))
                .arrayType();
    }

    /** The class that {@code new} names. It is not initialised yet. */
    public RuntimeClass resolveInstantiable(String name) {
        Class<?> type = resolveClass(name);
        if (type.isInterface() || Modifier.isAbstract(Classes.classFileFlags(type))) {
            throw new InstantiationError(type.getName());
        }
        return RuntimeClass.of(type);
    }

    public MethodType methodType(String descriptor) {
        List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
        types.add(Type.getReturnType(descriptor));
        List<Class<?>> loaded = new ArrayList<>();
        boolean asksLoader = false;
        for (Type type : types) {
            // HotSpot starts to ask the loader only at the first type that is not one of these.
            Class<?> known = asksLoader ? null : visibleToAll(type);
            asksLoader = known == null;
            loaded.add(known != null ? known : loadType(type.getDescriptor()));
        }
        return MethodType.methodType(loaded.remove(loaded.size() - 1), loaded);
    }

    /** A primitive, a public class of {@code java.lang} or {@code java.lang.invoke}, or an array of such; else null. */
    private @Nullable Class<?> visibleToAll(Type type) {
        if (type.getSort() == Type.ARRAY) {
            Class<?> component = visibleToAll(Type.getType(type.getDescriptor().substring(1)));
            return component == null ? null : component.arrayType();
        } else if (type.getSort() != Type.OBJECT) {
            return loadType(type.getDescriptor());
        }
        String where = ClassFile.packageOf(type.getInternalName());
        Class<?> found = where.equals("java/lang") || where.equals("java/lang/invoke")
                ? Loaders.loadedBy(null, type.getInternalName())
                : null;
        return found != null && Access.isOpenToAll(found) ? found : null;
    }

    public RuntimeField resolveField(FieldRef ref) {
        RuntimeField field = fields.get(ref);
        if (field == null) {
            Class<?> named = resolveClass(ref.owner());
            field = owner.findField(named, ref.name(), ref.descriptor());
            if (field == null) {
                throw new NoSuchFieldError(missingField(named, ref));
            }
            Access.checkMember(owner.type(), named, field);
            LoaderConstraints.impose(owner, field);
            field = field.owner().type() == System.class ? owner.context.systemField(field) : field;
            fields.put(ref, field);
        }
        return field;
    }

    private static String missingField(Class<?> named, FieldRef ref) {
        return Runtime.version().feature() < 21
                ? ref.name()
                : "Class " + named.getName() + " does not have member field '"
                        + Type.getType(ref.descriptor()).getClassName() + " " + ref.name() + "'";
    }

    /** Resolves the field of one of the four field instructions in a method, and makes that instruction's checks. */
    public RuntimeField resolveField(FieldRef ref, int opcode, MethodInfo user) {
        RuntimeField field = resolveField(ref);
        boolean wantsStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
        String kind = wantsStatic ? "static" : "non-static";
        if (field.isStatic() != wantsStatic) {
            throw new IncompatibleClassChangeError(
                    "Expected " + kind + " field " + resolveClass(ref.owner()).getName() + "." + ref.name());
        }
        if (field.isFinal() && (opcode == Opcodes.PUTSTATIC || opcode == Opcodes.PUTFIELD)) {
            String initialiser = wantsStatic ? MethodInfo.CLASS_INITIALISER : MethodInfo.CONSTRUCTOR;
            String update = "Update to " + kind + " final field " + ref.owner().replace('/', '.') + "." + ref.name();
            if (field.owner() != owner) {
                throw new IllegalAccessError(
                        update + " attempted from a different class (" + owner + ") than the field's declaring class");
            } else if (owner.file().majorVersion() >= Opcodes.V9 && !user.name().equals(initialiser)) {
                throw new IllegalAccessError(update + " attempted from a different method (" + user.name()
                        + ") than the initializer method " + initialiser + " ");
            }
        }
        return field;
    }

    /** HotSpot words this fault in two ways, by the instruction that meets it. */
    private void checkKindOfBoundCall(MethodRef ref) {
        Class<?> named = resolveClass(ref.owner());
        if (named.isInterface() != ref.isInterface()) {
            throw new IncompatibleClassChangeError("Method " + LinkErrors.describe(named, ref.name(), ref.descriptor())
                    + " must be " + (named.isInterface() ? "InterfaceMethodref" : "Methodref") + " constant");
        }
    }

    public RuntimeMethod resolveMethod(MethodRef ref) {
        RuntimeMethod method = methods.get(ref);
        if (method == null) {
            Class<?> named = resolveClass(ref.owner());
            if (named.isInterface() != ref.isInterface()) {
                throw new IncompatibleClassChangeError(
                        ref.isInterface()
                                ? "Found class " + named.getName() + ", but interface was expected"
                                : "Found interface " + named.getName() + ", but class was expected");
            }
            method = MemberLookup.method(RuntimeClass.of(named), ref.name(), ref.descriptor());
            if (method == null) {
                throw new NoSuchMethodError(LinkErrors.describe(named, ref.name(), ref.descriptor()));
            }
            Access.checkMember(owner.type(), named, method);
            if (method.isConstructor() && method.owner().type() != named) {
                throw new NoSuchMethodError(named.getName() + ": method "
                        + LinkErrors.describe("", ref.name(), ref.descriptor()) + " not found");
            }
            LoaderConstraints.impose(owner, method);
            if (method instanceof HostMethod) {
                owner.context.willUse(method.owner().type(), ref.name());
            }
            methods.put(ref, method);
        }
        return method;
    }

    /** Resolves the method that an invoke instruction names, and makes that instruction's checks. */
    public RuntimeMethod resolveMethod(MethodRef ref, int opcode) {
        if (opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKESPECIAL) {
            checkKindOfBoundCall(ref);
        }
        RuntimeMethod method = resolveMethod(ref);
        Class<?> named = resolveClass(ref.owner());
        if (method.isStatic() != (opcode == Opcodes.INVOKESTATIC)) {
            String expected =
                    switch (opcode) {
                        case Opcodes.INVOKESTATIC -> "Expected static method ";
                        case Opcodes.INVOKEVIRTUAL -> "Expecting non-static method ";
                        default -> "Expected instance not static method ";
                    };
            throw new IncompatibleClassChangeError(expected + LinkErrors.describe(named, ref.name(), ref.descriptor()));
        }
        boolean isSuperCall = opcode == Opcodes.INVOKESPECIAL && !method.isConstructor();
        return isSuperCall ? MemberLookup.selectSpecial(owner, named, method) : method;
    }
}
