package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.host.HostEntries;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.translator.code.RegisterInstruction;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * An instruction of compiled code that is linked when it first runs, at the moment at which the interpreter would link
 * it. It takes the instruction's operands and gives its result, with erased types. Until it has succeeded and its
 * class is initialised, it is linked again each time, and so throws each error afresh.
 */
final class LazySite extends MutableCallSite {
    private static final MethodHandle LINK = Handles.find(LazySite.class, "link");

    private final Link link;

    /** The class whose initialiser is the compiled method, if it is one. */
    private final @Nullable RuntimeClass initialising;

    private final boolean givesDirectTarget;
    private @Nullable MethodHandle linked;

    private LazySite(MethodType type, Link link, @Nullable RuntimeClass initialising, boolean givesDirectTarget) {
        super(type);
        this.link = link;
        this.givesDirectTarget = givesDirectTarget;
        this.initialising = initialising;
    }

    static CallSite of(String erasedDescriptor, GuestMethod compiled, RegisterInstruction instruction) {
        return of(Descriptors.typeOf(erasedDescriptor), compiled, instruction, false);
    }

    /** For a call, a site that takes nothing and gives the object that {@link DirectCalls} need. */
    static CallSite ofDirectTarget(GuestMethod compiled, RegisterInstruction instruction) {
        return of(MethodType.methodType(Object.class), compiled, instruction, true);
    }

    private static CallSite of(
            MethodType type, GuestMethod compiled, RegisterInstruction instruction, boolean givesDirectTarget) {
        RuntimeClass initialising = compiled.info().isClassInitialiser() ? compiled.owner() : null;
        var site = new LazySite(type, new Link(compiled.owner(), instruction), initialising, givesDirectTarget);
        site.setTarget(MethodHandles.foldArguments(MethodHandles.exactInvoker(type), LINK.bindTo(site)));
        return site;
    }

    MethodHandle link() {
        MethodHandle target = linked;
        if (target == null) {
            target = givesDirectTarget
                    ? directTarget()
                    : MethodHandles.explicitCastArguments(new InstructionHandles(link).find(), type());
            linked = target;
        }
        RuntimeClass needed = classToInitialise();
        if (needed != null) {
            needed.initialise();
        }
        if (needed == null || needed == initialising || needed.isInitialised()) {
            setTarget(target);
        }
        return target;
    }

    private MethodHandle directTarget() {
        Call call = link.call();
        GuestMethod callee = call.boundGuest();
        if (!call.hasReceiver && callee != null && callee.overwritesArgument()) {
            return HostEntries.directEntryOf(callee).dynamicInvoker();
        }
        String erased = Descriptors.erase(call.descriptor(), call.hasReceiver);
        Object target = DirectCalls.through(
                MethodHandles.explicitCastArguments(new InstructionHandles(link).find(), Descriptors.typeOf(erased)));
        if (call.hasReceiver) {
            target = DirectCalls.selecting(erased, new DirectTargetSite(call, target).dynamicInvoker());
        }
        return MethodHandles.constant(Object.class, target);
    }

    private @Nullable RuntimeClass classToInitialise() {
        return switch (link.instruction().opcode()) {
            case GETSTATIC, PUTSTATIC -> link.field().owner();
            case INVOKESTATIC -> link.call().classToInitialise();
            case NEW -> link.instantiable();
            case INITIALISE -> link.initialised();
            default -> null;
        };
    }
}
