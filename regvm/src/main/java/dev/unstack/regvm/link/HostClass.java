package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.ByOffset;
import dev.unstack.regvm.unsafe.Classes;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class that the host runs: one of the JDK, an array, a lambda or a proxy. It belongs to no VM. */
public final class HostClass extends RuntimeClass {
    private static final ClassValue<HostClass> ALL = new ClassValue<>() {
        @Override
        protected HostClass computeValue(Class<?> type) {
            return new HostClass(type);
        }
    };

    private final String name;
    private @Nullable List<HostMethod> methods;
    private @Nullable List<HostMethod> constructors;
    private volatile @Nullable MethodTables tables;

    private HostClass(Class<?> type) {
        super(type);
        this.name = type.getName().replace('.', '/');
    }

    static HostClass forType(Class<?> type) {
        return ALL.get(type);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public synchronized List<HostMethod> methods() {
        if (methods == null) {
            List<HostMethod> found = new ArrayList<>();
            for (Method method : type().getDeclaredMethods()) {
                found.add(new HostMethod(this, method, found.size()));
            }
            methods = found;
        }
        return methods;
    }

    private synchronized List<HostMethod> constructors() {
        if (constructors == null) {
            List<HostMethod> found = new ArrayList<>();
            for (Constructor<?> constructor : type().getDeclaredConstructors()) {
                found.add(new HostMethod(this, constructor, found.size()));
            }
            constructors = found;
        }
        return constructors;
    }

    @Override
    public @Nullable HostMethod declaredMethod(String methodName, String descriptor) {
        for (HostMethod method : methodName.startsWith("<") ? constructors() : methods()) {
            if (method.name().equals(methodName)
                    && (method.descriptor().equals(descriptor) || method.isSignaturePolymorphic())) {
                return method;
            }
        }
        return null;
    }

    @Override
    public @Nullable RuntimeField declaredField(String fieldName, String descriptor) {
        for (Field field : type().getDeclaredFields()) {
            if (field.getName().equals(fieldName)
                    && field.getType().descriptorString().equals(descriptor)) {
                long offset = ByOffset.offsetOf(field, Modifier.isStatic(field.getModifiers()));
                return new RuntimeField(this, fieldName, descriptor, field.getModifiers(), type(), offset);
            }
        }
        return null;
    }

    @Override
    public MethodTables tables() {
        MethodTables known = tables;
        if (known == null) {
            // Reflection lists methods in no fixed order, and a table should be the same on every run.
            List<HostMethod> sorted = new ArrayList<>(methods());
            sorted.sort(new BySignature());
            known = new MethodTables(this, sorted);
            tables = known;
        }
        return known;
    }

    @Override
    public void initialise() {
        Classes.initialise(type());
    }

    @Override
    public boolean isInitialised() {
        return Classes.isInitialised(type());
    }

    private static final class BySignature implements Comparator<HostMethod> {
        @Override
        public int compare(HostMethod first, HostMethod second) {
            return first.signature().compareTo(second.signature());
        }
    }
}
