package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.host.HostEntries;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/** Gives, for the receiver of a call, the object that {@link DirectCalls} need. It caches the first class it meets. */
final class DirectTargetSite extends MutableCallSite {
    private static final MethodHandle SELECT = Handles.find(DirectTargetSite.class, "select");
    private static final MethodHandle HAS_CLASS = Handles.find(DirectTargetSite.class, "hasClass");

    private final Call call;

    /** Makes the call in the ordinary way, for a method that keeps its arguments, and for a null receiver. */
    private final Object ordinary;

    private boolean isCached;

    DirectTargetSite(Call call, Object ordinary) {
        super(MethodType.methodType(Object.class, Object.class));
        this.call = call;
        this.ordinary = ordinary;
        setTarget(SELECT.bindTo(this));
    }

    Object select(@Nullable Object receiver) throws Throwable {
        if (receiver == null) {
            return ordinary;
        }
        GuestMethod selected = call.select(receiver);
        MutableCallSite entry =
                selected != null && selected.overwritesArgument() ? HostEntries.directEntryOf(selected) : null;
        if (!isCached && call.mayCache(receiver.getClass())) {
            isCached = true;
            MethodHandle known =
                    entry == null ? MethodHandles.constant(Object.class, ordinary) : entry.dynamicInvoker();
            setTarget(MethodHandles.guardWithTest(
                    HAS_CLASS.bindTo(receiver.getClass()),
                    MethodHandles.dropArguments(known, 0, Object.class),
                    getTarget()));
        }
        return entry == null ? ordinary : (Object) entry.getTarget().invokeExact();
    }

    static boolean hasClass(Class<?> type, @Nullable Object receiver) {
        return receiver != null && receiver.getClass() == type;
    }
}
