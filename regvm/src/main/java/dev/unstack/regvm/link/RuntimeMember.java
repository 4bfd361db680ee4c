package dev.unstack.regvm.link;

import java.lang.reflect.Modifier;

/** A field or method of a loaded class. */
public abstract class RuntimeMember {
    private final String name;
    private final int access;

    RuntimeMember(String name, int access) {
        this.name = name;
        this.access = access;
    }

    public abstract RuntimeClass owner();

    public abstract String descriptor();

    public final String name() {
        return name;
    }

    final int access() {
        return access;
    }

    public final boolean isPublic() {
        return Modifier.isPublic(access);
    }

    public final boolean isProtected() {
        return Modifier.isProtected(access);
    }

    public final boolean isPrivate() {
        return Modifier.isPrivate(access);
    }

    public final boolean isPackagePrivate() {
        return !isPublic() && !isProtected() && !isPrivate();
    }

    public final boolean isStatic() {
        return Modifier.isStatic(access);
    }

    public final boolean isFinal() {
        return Modifier.isFinal(access);
    }
}
