package dev.unstack.regvm.execute;

/**
 * Heap that is held back until a guest runs out. The real JVM finds and links a handler in memory of its own; we do it
 * on the guest's heap, and so need some left.
 */
final class HeapReserve {
    private static final int BYTES = 1 << 20;

    /** Taking the reserve back from a heap that is still nearly full would only bring on the next failure. */
    private static final long ROOM_TO_RESTORE = 8L * BYTES;

    private static final byte[] SPENT = {};

    private final boolean isWanted;
    private volatile byte[] held = SPENT;

    /** A VM that shares its process with others has no say in how the heap is used, and holds nothing back. */
    HeapReserve(VmOptions options) {
        this.isWanted = options.ownsProcess();
        restore();
    }

    /** Whether so much is in use that what dead references hold could make a difference. */
    static boolean isHeapFilling() {
        Runtime heap = Runtime.getRuntime();
        return heap.totalMemory() - heap.freeMemory() > heap.maxMemory() / 8;
    }

    void spend() {
        held = SPENT;
    }

    void restore() {
        if (isWanted && held.length == 0) {
            Runtime heap = Runtime.getRuntime();
            if (heap.maxMemory() - heap.totalMemory() + heap.freeMemory() > ROOM_TO_RESTORE) {
                held = new byte[BYTES];
            }
        }
    }
}
