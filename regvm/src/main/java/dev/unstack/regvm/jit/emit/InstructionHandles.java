package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Allocation;
import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.execute.Faults;
import dev.unstack.regvm.host.HostCall;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.interpreter.RegisterMethod;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Intrinsics;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a method handle that does what one instruction does, but for initialising a class. */
final class InstructionHandles {
    private static final MethodHandle NOTHING = MethodHandles.empty(MethodType.methodType(void.class));
    private static final MethodHandle NON_NULL = Handles.find(InstructionHandles.class, "nonNull");
    private static final MethodHandle CHECK = Handles.find(Selector.class, "check");
    private static final MethodHandle SELECT = Handles.find(Selector.class, "select");
    private static final MethodHandle CAST = Handles.find(InstructionHandles.class, "cast");
    private static final MethodHandle IS_INSTANCE = Handles.find(Class.class, "isInstance");
    private static final MethodHandle SWEEP = Handles.find(RuntimeCalls.class, "sweep");

    private final Link link;
    private final RegisterInstruction instruction;
    private final Origin origin;

    InstructionHandles(Link link) {
        this.link = link;
        this.instruction = link.instruction();
        this.origin = instruction.origin();
    }

    /** Resolves the instruction, and throws whatever that fails with. */
    MethodHandle find() {
        return switch (instruction.opcode()) {
            case GETSTATIC, GETFIELD -> access(link.field(), false);
            case PUTSTATIC, PUTFIELD -> access(link.field(), true);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> call(link.call());
            case INVOKEDYNAMIC -> dynamicCall();
            case LDC -> constant(instruction.symbol().constant());
            case NEW ->
                Intrinsics.allocate().handle().bindTo(link.instantiable().type());
            case ANEWARRAY, MULTIANEWARRAY ->
                Handles.find(Allocation.class, "newArray")
                        .bindTo(link.type())
                        .asCollector(int[].class, instruction.operandCount());
            case CHECKCAST -> CAST.bindTo(link.type());
            case INSTANCEOF -> IS_INSTANCE.bindTo(link.type());
            case INITIALISE -> NOTHING;
            case MONITOREXIT ->
                Handles.find(InstructionHandles.class, "leaveOutOfTurn").bindTo(link);
            default -> throw new IllegalArgumentException(instruction.opcode().mnemonic() + " needs no linking");
        };
    }

    private MethodHandle access(RuntimeField field, boolean writes) {
        MethodHandle atOffset = MethodHandles.insertArguments(
                (writes
                                ? Intrinsics.setter(field.kind(), field.isVolatile())
                                : Intrinsics.getter(field.kind(), field.isVolatile()))
                        .handle(),
                writes ? 2 : 1,
                (long) field.offset());
        if (writes
                && field.isReference()
                && VirtualMachine.of(link.owner()).options().distrustsCode()) {
            Class<?> type = link.pool().loadType(field.descriptor());
            atOffset = MethodHandles.explicitCastArguments(
                    atOffset, atOffset.type().changeParameterType(1, type));
        }
        // The cast tells HotSpot which field this is.
        return field.isStatic()
                ? atOffset.bindTo(field.staticHolder())
                : atOffset.asType(
                        atOffset.type().changeParameterType(0, field.owner().type()));
    }

    private MethodHandle call(Call call) {
        MethodHandle target;
        GuestMethod guest = call.boundGuest();
        if (call.isEmpty) {
            target = MethodHandles.empty(MethodType.methodType(void.class, Object.class));
        } else if (guest != null) {
            target = guest.hostEntry().dynamicInvoker();
        } else {
            target = call.isBound() ? HostCall.of(call).handle() : dispatching(call);
        }
        if (call.invitesCollection()) {
            target = MethodHandles.foldArguments(target, SWEEP.bindTo(VirtualMachine.of(link.owner())));
        }
        if (!call.hasReceiver) {
            return target;
        }
        if (instruction.opcode() == Opcode.INVOKEINTERFACE
                || (!call.isBound() && call.method().owner().isInterface())) {
            target = MethodHandles.foldArguments(target, CHECK.bindTo(new Selector(call)));
        }
        return MethodHandles.filterArguments(target, 0, NON_NULL.bindTo(origin.inTrace()));
    }

    /** The host selects, unless a guest's override has to win over a substitute, or a parameter's class is missing. */
    private MethodHandle dispatching(Call call) {
        try {
            HostCall inHost = HostCall.of(call);
            if (!inHost.isSubstituted()) {
                return inHost.handle();
            }
        } catch (NoClassDefFoundError ofAParameter) {
            // The call itself does not need that class.
        }
        MethodType type = Descriptors.typeOf(Descriptors.erase(call.descriptor(), true));
        return MethodHandles.foldArguments(MethodHandles.exactInvoker(type), SELECT.bindTo(new Selector(call)));
    }

    private MethodHandle dynamicCall() {
        CallSite site =
                link.pool().dynamic().callSite(instruction.symbol().callSite(), origin.method(), origin.offset());
        return Descriptors.erase(site instanceof ConstantCallSite ? site.getTarget() : site.dynamicInvoker());
    }

    private MethodHandle constant(Constant constant) {
        Class<?> type = constant.type().length() == 1 ? link.pool().loadType(constant.type()) : Object.class;
        return MethodHandles.constant(type, link.pool().dynamic().resolve(constant));
    }

    /** A test for a handler whose class is resolved only when an exception gets as far. */
    static CallSite catchTest(GuestClass owner, RegisterHandler handler) {
        return new ConstantCallSite(
                MethodHandles.insertArguments(Handles.find(InstructionHandles.class, "catches"), 0, owner, handler));
    }

    static boolean catches(GuestClass owner, RegisterHandler handler, Object exception) {
        String name = Objects.requireNonNull(handler.catchType());
        return owner.pool().of(handler.origin().method()).resolveClass(name).isInstance(exception);
    }

    static Object nonNull(Origin origin, @Nullable Object operand) {
        if (operand == null) {
            throw new NullPointerException(RegisterMethod.locationOf(origin).nullMessage());
        }
        return operand;
    }

    static Object cast(Class<?> type, Object value) {
        Faults.checkCast(value, type);
        return type.cast(value);
    }

    /** A {@code monitorexit} of anything but the monitor that was entered last. */
    static void leaveOutOfTurn(Link link, @Nullable Object operand) {
        Origin origin = link.instruction().origin();
        if (!Thread.holdsLock(nonNull(origin, operand))) {
            throw new IllegalMonitorStateException("current thread is not owner");
        }
        throw VirtualMachine.of(link.owner())
                .process()
                .refuse(origin.method() + " leaves monitors in another order than it entered");
    }
}
