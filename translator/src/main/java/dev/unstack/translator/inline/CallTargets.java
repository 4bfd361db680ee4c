package dev.unstack.translator.inline;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.KnownClass;
import dev.unstack.translator.known.Linkage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the method that a call is bound to run, or else guesses the ones that it is likely to. */
public final class CallTargets {
    /** A call is given at most this many guards. */
    private static final int MAX_GUESSES = 2;

    /** The share of a profiled call's receivers that earns a method a guard. */
    private static final double MIN_SHARE = 0.25;

    /** A class with more loaded subtypes than this is not searched. */
    private static final int MAX_SUBTYPES = 48;

    /**
     * A method that a call may run.
     *
     * @param receiver a class that the receiver is then an instance of
     * @param isCertain whether it needs no guard
     */
    public record Target(MethodInfo method, KnownClass receiver, boolean isCertain) {}

    private final Linkage linkage;

    public CallTargets(Linkage linkage) {
        this.linkage = linkage;
    }

    /**
     * The targets of a call, likeliest first.
     *
     * @param hint a class that its receiver is an instance of
     * @param seen how often a profile has seen each class of receiver there, most frequent first
     */
    public List<Target> of(Instruction call, @Nullable KnownClass hint, Map<String, Long> seen) {
        Linkage.Resolved resolved = linkage.memberOf(call);
        if (resolved == null || !(resolved.member() instanceof MethodInfo method)) {
            return List.of();
        }
        if (call.opcode() == Opcode.INVOKESTATIC) {
            return List.of(new Target(method, resolved.declarer(), true));
        }
        KnownClass receiver =
                narrowest(narrowest(resolved.named(), hint), Definitions.classOf(call.operand(0), linkage));
        if (call.opcode() == Opcode.INVOKESPECIAL) {
            return isBoundAsResolved(call, resolved) ? List.of(new Target(method, receiver, true)) : List.of();
        }
        boolean throughInterface = call.opcode() == Opcode.INVOKEINTERFACE;
        if (throughInterface != resolved.named().isInterface()) {
            return List.of();
        }
        MethodInfo selected = receiver.select(method, throughInterface);
        // Until the class of the receiver is known, an interface call may find that it lacks the interface.
        if (selected != null && !receiver.isInterface() && cannotBeOverridden(selected, receiver, call.operand(0))) {
            return List.of(new Target(selected, receiver, true));
        }
        return seen.isEmpty()
                ? fromLoadedClasses(receiver, method, throughInterface)
                : fromProfile(seen, receiver, method, throughInterface);
    }

    private static KnownClass narrowest(KnownClass known, @Nullable KnownClass other) {
        return other != null && other.isSubtypeOf(known) ? other : known;
    }

    private boolean cannotBeOverridden(MethodInfo selected, KnownClass receiver, Value value) {
        Instruction allocation = Definitions.definedBy(Opcode.NEW, Definitions.uncast(value));
        return selected.isPrivate()
                || selected.isFinal()
                || receiver.file().isFinal()
                || (allocation != null && linkage.classOf(allocation) == receiver);
    }

    /** A call to a superclass starts its search at the direct superclass, whichever class it names (JVMS 6.5). */
    private boolean isBoundAsResolved(Instruction call, Linkage.Resolved resolved) {
        KnownClass user = linkage.classes().of(Linkage.userOf(call));
        MethodRef ref = call.symbol().method();
        if (ref.isConstructor() || resolved.named() == user) {
            return true;
        }
        if (user != null && ref.isInterface()) {
            return user.interfaces().contains(resolved.named());
        }
        KnownClass start = user == null ? null : user.superclass();
        return start != null && start.findMethod(ref.name(), ref.descriptor()) == resolved.member();
    }

    private List<Target> fromProfile(
            Map<String, Long> seen, KnownClass bound, MethodInfo resolved, boolean throughInterface) {
        Map<MethodInfo, Long> counts = new HashMap<>();
        List<Target> targets = new ArrayList<>();
        long total = 0;
        for (Map.Entry<String, Long> receiver : seen.entrySet()) {
            total += receiver.getValue();
            KnownClass type = linkage.classes().named(receiver.getKey());
            MethodInfo selected =
                    type != null && type.isSubtypeOf(bound) ? type.select(resolved, throughInterface) : null;
            if (type != null && selected != null) {
                if (!counts.containsKey(selected)) {
                    targets.add(guess(selected, type, bound));
                }
                counts.put(selected, counts.getOrDefault(selected, 0L) + receiver.getValue());
            }
        }
        List<Target> common = new ArrayList<>();
        for (Target target : targets) {
            if (counts.getOrDefault(target.method, 0L) >= MIN_SHARE * (double) total && common.size() < MAX_GUESSES) {
                common.add(target);
            }
        }
        return common;
    }

    /** Guesses only if the classes loaded so far leave little choice. */
    private List<Target> fromLoadedClasses(KnownClass bound, MethodInfo resolved, boolean throughInterface) {
        if (!bound.isGuest()) {
            return List.of();
        }
        List<KnownClass> types = new ArrayList<>(List.of(bound));
        Map<MethodInfo, Target> targets = new LinkedHashMap<>();
        for (int i = 0; i < types.size(); i++) {
            KnownClass type = types.get(i);
            MethodInfo selected = type.select(resolved, throughInterface);
            List<ClassFile> subtypes =
                    linkage.hierarchy().loadedSubtypes(type.file().name());
            boolean mayHaveInstances = !type.file().isAbstract() || subtypes.isEmpty();
            if (selected != null && !selected.isAbstract() && mayHaveInstances) {
                targets.putIfAbsent(selected, guess(selected, type, bound));
            }
            if (targets.size() > MAX_GUESSES || types.size() + subtypes.size() > MAX_SUBTYPES) {
                return List.of();
            }
            for (ClassFile file : subtypes) {
                KnownClass subtype = linkage.classes().of(file);
                if (subtype != null && subtype.isSubtypeOf(bound) && !types.contains(subtype)) {
                    types.add(subtype);
                }
            }
        }
        return new ArrayList<>(targets.values());
    }

    /** Passing the guard proves only that the receiver inherits the method, not that it has the class in mind. */
    private static Target guess(MethodInfo selected, KnownClass type, KnownClass bound) {
        KnownClass declarer = type.declarerOf(selected);
        return new Target(selected, bound.isInterface() ? declarer : narrowest(bound, declarer), false);
    }
}
