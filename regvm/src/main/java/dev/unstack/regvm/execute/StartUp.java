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

    /** About as long as the optimising compilers take to repay their work. */
    private static final int STEADY_PERIODS = Integer.getInteger("steady", 5);

    private static final int MOST_PERIODS = 32;

    private static volatile boolean isUnderWay;

    /** Null where the user has chosen HotSpot's tiers, or its flags cannot be reached. */
    private static @Nullable HostFlag tierLimit;

    private StartUp() {}

    /** The first thing that the launching thread does in its {@code main}, if it is to run a program. */
    public static void begin() {
        HostFlag limit = HostOptions.CHOOSES_TIERS ? null : HostFlag.named("TieredStopAtLevel");
        tierLimit = limit != null && limit.replace(OPTIMISING_TIER, COUNTING_TIER) ? limit : null;
        isUnderWay = tierLimit != null;
    }

    public static boolean isUnderWay() {
        return isUnderWay;
    }

    /** Has the launching thread watch the program, until that has settled or its main thread has ended. */
    static void await(ExecutionContext vm, MainThread main) {
        int steady = 0;
        for (int period = 0; isUnderWay && !main.isDone() && steady < STEADY_PERIODS && period < MOST_PERIODS; period++) {
            int before = vm.methodsPrepared();
            Threads.parkUnnoticed(PERIOD_MILLIS);
            steady += vm.methodsPrepared() - before < MANY_METHODS ? 1 : 0;
        }
        isUnderWay = false;
        if (tierLimit != null) {
            tierLimit.replace(COUNTING_TIER, OPTIMISING_TIER);
        }
    }
}
