package dev.unstack.regvm.execute;

import dev.unstack.regvm.unsafe.HostFlag;
import dev.unstack.regvm.unsafe.HostOptions;
import dev.unstack.regvm.unsafe.Threads;
import java.util.concurrent.atomic.AtomicReference;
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

    private static final int PERIOD_MILLIS = 50;

    /** A period in which the program reaches fewer new methods than this is steady. */
    private static final int MANY_METHODS = 5;

    /** Compiled code, and the JDK's, gain far more from being optimised than a dispatch loop, and sooner. */
    private static final int WEIGHT_OUTSIDE_INTERPRETER = 6;

    /** A program that never settles waits this many times as long as a steady one. */
    private static final int LONGEST_WAIT = 4;

    private static final AtomicReference<@Nullable StartUp> UNDER_WAY = new AtomicReference<>();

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
     * @param steadyMillis for how long the program must be interpreted steadily before optimising is likely to pay
     */
    public static void begin(int steadyMillis) {
        HostFlag limit = HostOptions.CHOOSES_TIERS ? null : HostFlag.named("TieredStopAtLevel");
        if (limit != null && limit.replace(OPTIMISING_TIER, COUNTING_TIER)) {
            UNDER_WAY.set(new StartUp(limit, steadyMillis));
        }
    }

    public static boolean isUnderWay() {
        return UNDER_WAY.get() != null;
    }

    /** Has the launching thread watch the program, until that has settled or its main thread has ended. */
    static void await(ExecutionContext vm, MainThread main) {
        StartUp phase = UNDER_WAY.get();
        if (phase == null) {
            return;
        }
        int periods = phase.steadyMillis / PERIOD_MILLIS;
        int steady = 0;
        for (int period = 0; period < LONGEST_WAIT * periods && steady < periods && !main.isDone(); period++) {
            int before = vm.methodsPrepared();
            Threads.parkUnnoticed(PERIOD_MILLIS);
            int weight = vm.stacks().isMainThreadOutsideInterpreter() ? WEIGHT_OUTSIDE_INTERPRETER : 1;
            steady = vm.methodsPrepared() - before < MANY_METHODS ? steady + weight : steady / 2;
        }
        // With no other thread the process is about to end, and has nothing to gain.
        if (!main.isDone() || vm.stacks().threadsStarted() > 1) {
            UNDER_WAY.set(null);
            phase.tierLimit.replace(COUNTING_TIER, OPTIMISING_TIER);
        }
    }
}
