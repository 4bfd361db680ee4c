package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.unsafe.Handles;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Objects;

/**
 * A handle that a guest looks up calls its method directly, and would pass by the {@link Substitutions substitute}.
 * Dynamic languages make every call in this way, so such a handle is exchanged for one that does not.
 */
final class FoundHandles {
    private FoundHandles() {}

    /** The substitute for a method of {@code Lookup} that finds a method or a constructor. */
    static MethodHandle finder(HostCall call) {
        MethodHandle find = call.original();
        MethodHandle exchange = Handles.find(FoundHandles.class, "exchange").bindTo(call.caller());
        return MethodHandles.foldArguments(
                MethodHandles.dropArgumentsToMatch(exchange, 1, find.type().parameterList(), 0), find);
    }

    static MethodHandle exchange(GuestClass finder, MethodHandle found, Lookup lookup) {
        MethodHandleInfo member;
        try {
            member = Handles.trustedLookup().revealDirect(found);
        } catch (IllegalArgumentException isAnInvoker) {
            return found;
        }
        GuestClass caller = Objects.requireNonNullElse(Namespace.guestOf(lookup.lookupClass()), finder);
        Class<?> owner = member.getDeclaringClass();
        MethodHandle substitute = member.getReferenceKind() == MethodHandleInfo.REF_newInvokeSpecial
                ? Substitutions.ofConstructor(caller, found)
                : Substitutions.of(
                        caller, owner, member.getName(), member.getMethodType().toMethodDescriptorString());
        return substitute == null
                ? found
                : MethodReferences.bridge(caller, substitute)
                        .asType(found.type())
                        .withVarargs(found.isVarargsCollector());
    }
}
