package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.host.HostCall;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeField;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.translator.classfile.Constant;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.code.RegisterHandler;
import dev.unstack.translator.code.RegisterInstruction;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Resolves what an instruction names ahead of its running, where no guest could tell. Each answer is null if that
 * would load the class, or if it fails: the instruction itself must then meet the error.
 */
final class Resolver {
    private final GuestClass owner;
    private final Names names;
    private final Map<RegisterInstruction, Optional<Call>> calls = new HashMap<>();
    private final Map<Call, Boolean> plainCalls = new HashMap<>();

    Resolver(GuestClass owner, Names names) {
        this.owner = owner;
        this.names = names;
    }

    @Nullable
    Class<?> type(RegisterInstruction instruction) {
        String name = instruction.symbol().className();
        return early(instruction.origin(), name, () -> link(instruction).type());
    }

    @Nullable
    Class<?> catchType(RegisterHandler handler) {
        String name = handler.catchType();
        Origin origin = handler.origin();
        return name == null || names.typeOf(Type.getObjectType(name)) == null
                ? null
                : early(origin, name, () -> owner.pool().of(origin.method()).resolveClass(name));
    }

    @Nullable
    RuntimeClass instantiable(RegisterInstruction instruction) {
        return early(
                instruction.origin(),
                instruction.symbol().className(),
                () -> link(instruction).instantiable());
    }

    @Nullable
    Class<?> classConstant(RegisterInstruction instruction) {
        return instruction.symbol().constant() instanceof Constant.OfClass type
                ? early(
                        instruction.origin(),
                        type.name(),
                        () -> link(instruction).pool().resolveClass(type.name()))
                : null;
    }

    @Nullable
    RuntimeField field(RegisterInstruction instruction) {
        return early(
                instruction.origin(),
                instruction.symbol().field().owner(),
                () -> link(instruction).field());
    }

    /** For a call, or the guard of one. */
    @Nullable
    Call call(RegisterInstruction instruction) {
        String named = instruction.symbol().method().owner();
        return calls.computeIfAbsent(
                        instruction,
                        unused -> Optional.ofNullable(early(
                                instruction.origin(),
                                named,
                                () -> link(instruction).call())))
                .orElse(null);
    }

    @Nullable
    RuntimeClass initialised(RegisterInstruction instruction) {
        Symbol symbol = instruction.symbol();
        String named = symbol instanceof Symbol.OfMethod
                ? symbol.method().owner()
                : symbol instanceof Symbol.OfField ? symbol.field().owner() : symbol.className();
        return early(instruction.origin(), named, () -> link(instruction).initialised());
    }

    /**
     * The classes that the operands of a call must have if it can be a plain instruction, and otherwise null. The host
     * then selects among the shells just as our tables do.
     */
    @Nullable
    List<Class<?>> plainParameters(RegisterInstruction instruction, Call call) {
        MethodRef ref = instruction.symbol().method();
        Class<?> named = names.loaded(ref.owner());
        if (named == null || !names.canName(named) || !plainCalls.computeIfAbsent(call, it -> isPlain(it, named))) {
            return null;
        }
        List<Class<?>> parameters = new ArrayList<>(call.hasReceiver ? List.of(named) : List.of());
        for (Type parameter : Type.getArgumentTypes(ref.descriptor())) {
            Class<?> required = names.required(parameter);
            if (required == null) {
                return null;
            }
            parameters.add(required);
        }
        return parameters;
    }

    private boolean isPlain(Call call, Class<?> named) {
        RuntimeMethod method = call.method();
        if (method instanceof GuestMethod) {
            return !call.isBound() && !method.isPrivate() && names.canUse(method);
        }
        try {
            return (named.isArray() && method.name().equals("clone"))
                    || (!call.invitesCollection() && HostCall.of(call).isPlain());
        } catch (LinkageError leftForTheCall) {
            return false;
        }
    }

    private Link link(RegisterInstruction instruction) {
        return new Link(owner, instruction);
    }

    private <T> @Nullable T early(Origin origin, String className, Supplier<T> resolution) {
        if (names.loaded(className) == null
                || names.loaded(origin.method().owner().name()) == null) {
            return null;
        }
        try {
            return resolution.get();
        } catch (LinkageError leftForTheInstruction) {
            return null;
        }
    }
}
