package dev.unstack.regvm.jit;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Hook;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.execute.Signal;
import dev.unstack.translator.pass.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The classes of the receivers at one call. As a hook, it reads the register that its probe has in {@code b}. */
final class ReceiverCounts implements Hook {
    private static final int MAX_CLASSES = 4;

    /** After this many receivers, a probe samples one in {@link #SAMPLE_INTERVAL}. */
    private static final int COUNTED_IN_FULL = 32;

    /** A prime, so that samples do not keep step with a loop. */
    private static final int SAMPLE_INTERVAL = 13;

    /** No class has this name. It stands for all beyond the first few. */
    private static final String OTHERS = "<others>";

    // Names, since the classes themselves would keep their loaders alive.
    private final String[] names = new String[MAX_CLASSES + 1];
    private final long[] counts = new long[MAX_CLASSES + 1];
    private int seen;

    @Override
    public synchronized Signal run(Frame frame) {
        Operation probe = frame.at;
        Object receiver = frame.references[probe.b];
        if (receiver != null) {
            counts[rowOf(receiver.getClass().getName())]++;
        }
        seen = Math.min(seen + 1, COUNTED_IN_FULL);
        probe.c = seen < COUNTED_IN_FULL ? 0 : SAMPLE_INTERVAL - 1;
        frame.at = probe.next;
        return Signal.NEXT;
    }

    private int rowOf(String name) {
        int row = 0;
        while (row < MAX_CLASSES && names[row] != null && !names[row].equals(name)) {
            row++;
        }
        names[row] = row < MAX_CLASSES ? name : OTHERS;
        return row;
    }

    synchronized List<Profile.Receiver> mostFrequentFirst() {
        List<Profile.Receiver> receivers = new ArrayList<>();
        for (int row = 0; row < names.length && names[row] != null; row++) {
            receivers.add(new Profile.Receiver(names[row].replace('.', '/'), counts[row]));
        }
        receivers.sort(Comparator.comparingLong(Profile.Receiver::count).reversed());
        return receivers;
    }
}
