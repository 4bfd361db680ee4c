package dev.unstack.regvm.execute;

import dev.unstack.regvm.unsafe.HostFlag;
import dev.unstack.regvm.unsafe.HostOptions;
import dev.unstack.regvm.unsafe.Threads;
import org.jspecify.annotations.Nullable;

/**
 * The first phase of a process that runs one program, while that keeps reaching new methods. Unstack then mostly loads,
 * verifies and translates, and for HotSpot to profile and optimise the code for that would double the work of a short
 * run. So its optimising compiler is held back.
 *
 * <p>Meanwhile HotSpot stops at its tier 2, which is nearly as fast as tier 1. Unlike that it counts calls, so what is
 * still hot afterwards moves on as usual. HotSpot has no option for this, but it reads its limit at each decision.
 */
public final class StartUp {
    private static final int COUNTING_TIER = 2;
    private static final int OPTIMISING_TIER = 4;

    private static final int PERIOD_MILLIS = 250;

    /** A period in which the program reaches fewer new methods than this is steady. */
    private static final int MANY_METHODS = 20;

    /** For a program that never settles, each period counts as steady by this fraction. */
    private static final int UNSTEADY_DIVISOR = 5;

    private static volatile @Nullable StartUp underWay;

    private final HostFlag tierLimit;
    private final int steadyMillis;

    private StartUp(HostFlag tierLimit, int steadyMillis) {
        this.tierLimit = tierLimit;
        this.steadyMillis = steadyMillis;
    }

    /**
     * The first thing that the launching thread does in its {@code main}, if it is to run a program. There is no such
     * phase where the user has chosen HotSpot's tiers, or where its flags cannot be reached.
     *
     * @param steadyMillis for how long the program must run steadily before optimising is likely to pay
     */
    public static void begin(int steadyMillis) {
        HostFlag limit = HostOptions.CHOOSES_TIERS ? null : HostFlag.named("TieredStopAtLevel");
        if (limit != null && limit.replace(OPTIMISING_TIER, COUNTING_TIER)) {
            underWay = new StartUp(limit, steadyMillis);
        }
    }

    public static boolean isUnderWay() {
        return underWay != null;
    }

    /** Has the launching thread watch the program, until that has settled or its main thread has ended. */
    static void await(ExecutionContext vm, MainThread main) {
        StartUp phase = underWay;
        if (phase == null) {
            return;
        }
        for (int steady = 0; steady < phase.steadyMillis && !main.isDone(); ) {
            int before = vm.methodsPrepared();
            Threads.parkUnnoticed(PERIOD_MILLIS);
            steady += vm.methodsPrepared() - before < MANY_METHODS ? PERIOD_MILLIS : PERIOD_MILLIS / UNSTEADY_DIVISOR;
        }
        // With no other thread the process is about to end, and has nothing to gain.
        if (!main.isDone() || vm.stacks().threadsStarted() > 1) {
            underWay = null;
            phase.tierLimit.replace(COUNTING_TIER, OPTIMISING_TIER);
        }
    }
}
