package dev.unstack.regvm.unsafe;

import static dev.unstack.regvm.unsafe.Internals.UNSAFE;

import java.util.Objects;
import jdk.internal.loader.BootLoader;
import org.jspecify.annotations.Nullable;

/**
 * One of HotSpot's {@code -XX} numbers, in its own memory. HotSpot exports tables of its structures for debuggers (its
 * {@code vmStructs.cpp}), and those lead to the table of flags. No layout is assumed.
 */
public final class HostFlag {
    private static final String FLAG = "JVMFlag";

    private final long address;

    private HostFlag(long address) {
        this.address = address;
    }

    /** Null if the host has no such flag, or if its tables are out of reach, as they are on Windows. */
    public static @Nullable HostFlag named(String name) {
        Objects.requireNonNull(UNSAFE);
        try {
            // HotSpot's symbols are found through any library of the JDK, and none need be loaded yet.
            BootLoader.loadLibrary("zip");
            long flag = UNSAFE.getAddress(staticField("flags"));
            long size = UNSAFE.getLong(typeEntry() + exported("gHotSpotVMTypeEntrySizeOffset"));
            long nameOffset = offsetOf("_name");
            for (; UNSAFE.getAddress(flag + nameOffset) != 0; flag += size) {
                if (pointsTo(flag + nameOffset, name)) {
                    return new HostFlag(UNSAFE.getAddress(flag + offsetOf("_addr")));
                }
            }
            return null;
        } catch (LinkageError otherHost) {
            return null;
        }
    }

    /** Changes the low 32 bits of the flag, if they are as expected, and says whether they were. */
    public boolean replace(int expected, int value) {
        return UNSAFE.compareAndSetInt(null, address, expected, value);
    }

    private static long staticField(String name) {
        return UNSAFE.getAddress(fieldEntry(name) + exported("gHotSpotVMStructEntryAddressOffset"));
    }

    private static long offsetOf(String name) {
        return UNSAFE.getLong(fieldEntry(name) + exported("gHotSpotVMStructEntryOffsetOffset"));
    }

    private static long fieldEntry(String name) {
        long typeName = exported("gHotSpotVMStructEntryTypeNameOffset");
        long fieldName = exported("gHotSpotVMStructEntryFieldNameOffset");
        long stride = exported("gHotSpotVMStructEntryArrayStride");
        for (long at = exported("gHotSpotVMStructs"); UNSAFE.getAddress(at + typeName) != 0; at += stride) {
            if (pointsTo(at + typeName, FLAG) && pointsTo(at + fieldName, name)) {
                return at;
            }
        }
        throw new NoSuchFieldError(name);
    }

    private static long typeEntry() {
        long typeName = exported("gHotSpotVMTypeEntryTypeNameOffset");
        long stride = exported("gHotSpotVMTypeEntryArrayStride");
        for (long at = exported("gHotSpotVMTypes"); UNSAFE.getAddress(at + typeName) != 0; at += stride) {
            if (pointsTo(at + typeName, FLAG)) {
                return at;
            }
        }
        throw new NoClassDefFoundError(FLAG);
    }

    private static long exported(String symbol) {
        long address = UNSAFE.addressSize() == Long.BYTES
                ? BootLoader.getNativeLibraries().find(symbol)
                : 0;
        if (address == 0) {
            throw new UnsatisfiedLinkError(symbol);
        }
        return UNSAFE.getLong(address);
    }

    /** Whether the pointer at an address leads to this C string. */
    private static boolean pointsTo(long pointer, String text) {
        long chars = UNSAFE.getAddress(pointer);
        for (int i = 0; i < text.length(); i++) {
            if (UNSAFE.getByte(chars + i) != text.charAt(i)) {
                return false;
            }
        }
        return UNSAFE.getByte(chars + text.length()) == 0;
    }
}
