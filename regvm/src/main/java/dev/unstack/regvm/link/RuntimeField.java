package dev.unstack.regvm.link;

import dev.unstack.regvm.unsafe.ByOffset;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A field of a loaded class, reached by its offset. A primitive is given and taken as its bits in a frame slot. */
public final class RuntimeField extends RuntimeMember {
    private final RuntimeClass owner;
    private final String descriptor;
    private final Object staticHolder;
    private final long offset;
    private final char kind;

    RuntimeField(RuntimeClass owner, String name, String descriptor, int access, Object staticHolder, long offset) {
        super(name, access);
        this.owner = owner;
        this.descriptor = descriptor;
        this.staticHolder = staticHolder;
        this.offset = offset;
        this.kind = descriptor.charAt(0) == '[' ? 'L' : descriptor.charAt(0);
    }

    @Override
    public RuntimeClass owner() {
        return owner;
    }

    @Override
    public String descriptor() {
        return descriptor;
    }

    /** The letter of its descriptor; {@code L} for an array too. */
    public char kind() {
        return kind;
    }

    public boolean isReference() {
        return kind == 'L';
    }

    public boolean isVolatile() {
        return Modifier.isVolatile(access());
    }

    /** This static field, as if it were the field of its name in another object. */
    public RuntimeField movedTo(Object holder) {
        return new RuntimeField(
                owner, name(), descriptor, access(), holder, ByOffset.offsetOf(holder.getClass(), name()));
    }

    /** The object in which a static field lies. */
    public Object staticHolder() {
        return staticHolder;
    }

    public int offset() {
        return (int) offset;
    }

    public @Nullable Object getReference(Object holder) {
        Object value = ByOffset.getReference(holder, offset);
        afterRead();
        return value;
    }

    public long getBits(Object holder) {
        long bits =
                switch (kind) {
                    case 'Z', 'B' -> ByOffset.getByte(holder, offset);
                    case 'C' -> (char) ByOffset.getShort(holder, offset);
                    case 'S' -> ByOffset.getShort(holder, offset);
                    case 'I', 'F' -> ByOffset.getInt(holder, offset);
                    default -> ByOffset.getLong(holder, offset);
                };
        afterRead();
        return bits;
    }

    public void putReference(Object holder, @Nullable Object value) {
        beforeWrite();
        ByOffset.putReference(holder, offset, value);
        afterWrite();
    }

    public void putBits(Object holder, long bits) {
        beforeWrite();
        switch (kind) {
            case 'Z' -> ByOffset.putByte(holder, offset, (byte) (bits & 1));
            case 'B' -> ByOffset.putByte(holder, offset, (byte) bits);
            case 'C', 'S' -> ByOffset.putShort(holder, offset, (short) bits);
            case 'I', 'F' -> ByOffset.putInt(holder, offset, (int) bits);
            default -> ByOffset.putLong(holder, offset, bits);
        }
        afterWrite();
    }

    private void afterRead() {
        if (isVolatile()) {
            VarHandle.acquireFence();
        }
    }

    private void beforeWrite() {
        if (isVolatile()) {
            VarHandle.releaseFence();
        }
    }

    private void afterWrite() {
        if (isVolatile()) {
            VarHandle.fullFence();
        }
    }

    /** Whether this field lies in the holder and may hold the value, as it is sure to in verified code. */
    public boolean fits(Object holder, @Nullable Object value) {
        if (!isStatic() && !owner.type().isInstance(holder)) {
            return false;
        } else if (value != null && owner instanceof GuestClass guest) {
            Class<?> type = guest.pool().loadType(descriptor);
            return type.isInterface() || type.isInstance(value);
        }
        return true;
    }

    @Override
    public String toString() {
        return owner + "." + name();
    }
}
