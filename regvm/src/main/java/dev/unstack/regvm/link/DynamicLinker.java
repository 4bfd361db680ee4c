package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.Bootstraps;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the loadable constants and the dynamic call sites of one class (JVMS 5.4.3.5 and 5.4.3.6), by running their
 * real bootstrap methods. Of threads that race, the first to finish decides for all; so does a failure.
 */
public final class DynamicLinker {
    private record Outcome<T>(@Nullable T value, @Nullable LinkageError failure) {
        @Nullable
        T get() {
            if (failure != null) {
                throw again(failure);
            }
            return value;
        }
    }

    private final GuestClass owner;
    private final Map<Integer, Outcome<Object>> constants = new ConcurrentHashMap<>();
    private final Map<String, MethodHandle> handles = new ConcurrentHashMap<>();
    private final Map<Long, Outcome<CallSite>> callSites = new ConcurrentHashMap<>();

    DynamicLinker(GuestClass owner) {
        this.owner = owner;
    }

    /** A new error like one that was thrown before, so that it has a stack trace of its own. */
    static LinkageError again(LinkageError first) {
        try {
            LinkageError copy = first.getClass().getConstructor(String.class).newInstance(first.getMessage());
            if (first.getCause() != null) {
                copy.initCause(first.getCause());
            }
            return copy;
        } catch (ReflectiveOperationException | IllegalStateException cannotBeCopied) {
            return first;
        }
    }

    /** The value of a constant, boxed if it is a primitive. */
    public @Nullable Object resolve(Constant constant) {
        if (constant instanceof Constant.OfString string) {
            return string.value().intern();
        } else if (constant instanceof Constant.OfClass type) {
            return owner.pool().resolveClass(type.name());
        } else if (constant instanceof Constant.OfMethodType type) {
            return accessibleMethodType(type.descriptor());
        } else if (constant instanceof Constant.Handle handle) {
            return resolveHandle(handle);
        } else if (constant instanceof Constant.Dynamic dynamic) {
            return resolveDynamic(dynamic);
        } else if (constant instanceof Constant.OfInt number) {
            return number.value();
        } else if (constant instanceof Constant.OfLong number) {
            return number.value();
        } else if (constant instanceof Constant.OfFloat number) {
            return number.value();
        }
        return ((Constant.OfDouble) constant).value();
    }

    /** The bits that a frame slot holds for a primitive constant. */
    public long resolveBits(Constant constant) {
        Object boxed = resolve(constant);
        if (boxed instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (boxed instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (boxed instanceof Number number) {
            return number.longValue();
        } else if (boxed instanceof Character character) {
            return character;
        }
        return Boolean.TRUE.equals(boxed) ? 1 : 0;
    }

    private MethodType accessibleMethodType(String descriptor) {
        MethodType type = owner.pool().methodType(descriptor);
        for (Class<?> parameter : type.parameterArray()) {
            Access.checkClass(owner.type(), parameter);
        }
        Access.checkClass(owner.type(), type.returnType());
        return type;
    }

    private MethodHandle resolveHandle(Constant.Handle ref) {
        String key = ref.kind() + ref.owner() + "." + ref.name() + ":" + ref.descriptor();
        MethodHandle known = handles.get(key);
        if (known != null) {
            return known;
        }
        Class<?> named = owner.pool().resolveClass(ref.owner());
        Object type = ref.isField() ? owner.pool().loadType(ref.descriptor()) : accessibleMethodType(ref.descriptor());
        MethodHandle handle = Bootstraps.methodHandleConstant(owner.type(), ref.kind(), named, ref.name(), type);
        if (!ref.isField()) {
            RuntimeMethod method = RuntimeClass.of(named) instanceof GuestClass guest
                    ? MemberLookup.method(guest, ref.name(), ref.descriptor())
                    : null;
            if (method instanceof GuestMethod guest) {
                guest.noteHandle();
            } else {
                owner.context.willUse(method == null ? named : method.owner().type(), ref.name());
            }
        }
        known = handles.putIfAbsent(key, handle);
        return known == null ? handle : known;
    }

    private @Nullable Object resolveDynamic(Constant.Dynamic constant) {
        Outcome<Object> known = constants.get(constant.poolIndex());
        if (known != null) {
            return known.get();
        }
        DynamicRef ref = constant.ref();
        try {
            MethodHandle bootstrap = resolveHandle(ref.bootstrap());
            Class<?> type = owner.pool().loadType(ref.descriptor());
            Object value = Bootstraps.dynamicConstant(bootstrap, ref.name(), type, arguments(ref), owner.type());
            known = constants.putIfAbsent(constant.poolIndex(), new Outcome<>(value, null));
            return known == null ? value : known.get();
        } catch (LinkageError e) {
            constants.putIfAbsent(constant.poolIndex(), new Outcome<>(null, e));
            throw e;
        }
    }

    /** The call site of the {@code invokedynamic} at an offset of one of this class's methods. */
    @SuppressWarnings("NullAway") // the outcome of a call site has a value unless it has a failure
    public CallSite callSite(DynamicRef ref, MethodInfo method, int offset) {
        long key = (long) method.index() << Integer.SIZE | offset;
        Outcome<CallSite> known = callSites.get(key);
        if (known != null) {
            return known.get();
        }
        try {
            MethodHandle bootstrap = resolveHandle(ref.bootstrap());
            MethodType type = accessibleMethodType(ref.descriptor());
            CallSite site = Bootstraps.callSite(bootstrap, ref.name(), type, arguments(ref), owner.type());
            known = callSites.putIfAbsent(key, new Outcome<>(site, null));
            return known == null ? site : known.get();
        } catch (LinkageError e) {
            callSites.putIfAbsent(key, new Outcome<>(null, e));
            throw e;
        }
    }

    private @Nullable Object[] arguments(DynamicRef ref) {
        List<Constant> arguments = ref.arguments();
        @Nullable Object[] values = new Object[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = resolve(arguments.get(i));
        }
        return values;
    }
}
