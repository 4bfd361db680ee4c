package dev.unstack.regvm.jit.emit;

import static org.objectweb.asm.Opcodes.*;

import dev.unstack.regvm.execute.Call;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Symbol;
import dev.unstack.translator.pass.Profile;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Writes the guard of an inlined call. The real call always stands behind a guard, so it may fail for a receiver that
 * would have passed. That allows tests which are cheaper than the selection itself.
 */
final class GuardCode {
    private static final int MAX_CLASSES = 3;
    private static final MethodHandle REPORT = Handles.find(GuardCode.class, "report");

    private final Emitter out;
    private final Unit unit;

    GuardCode(Emitter out) {
        this.out = out;
        this.unit = out.unit;
    }

    /** Jumps to the label if the guard holds, and otherwise goes on. Returns whether it can ever hold. */
    boolean jumpIfSelects(Tree tree, Label holds) {
        MethodRef selected = ((Symbol.Selection) tree.instruction.symbol()).selected();
        GuestClass declarer = unit.method.owner().namespace().defined(selected.owner());
        GuestMethod hoped = declarer == null ? null : declarer.declaredMethod(selected.name(), selected.descriptor());
        Call call = unit.resolver.call(tree.instruction);
        Class<?> named = unit.names.loaded(tree.instruction.symbol().method().owner());
        var fails = new Label();
        out.keptFirstOperand(tree);
        if (hoped == null || call == null || named == null) {
            out.code.pop();
            return false;
        }
        boolean canHold = testHierarchy(call, named, hoped, holds, fails);
        if (!canHold) {
            out.code.ifnull(fails);
            for (GuestClass likely : likelyClasses(tree.instruction.origin(), call, named, hoped)) {
                out.firstOperandAgain(tree);
                out.code.invokevirtual(Descriptors.OBJECT, "getClass", "()Ljava/lang/Class;", false);
                out.pushClass(likely.type());
                out.code.ifacmpeq(holds);
                canHold = true;
            }
        }
        out.code.mark(fails);
        if (unit.backend.events().watchesGuards()) {
            reportFailure(tree, hoped);
        }
        return canHold;
    }

    /** If nothing overrides the method so far, any instance of its class selects it. */
    private boolean testHierarchy(Call call, Class<?> named, GuestMethod hoped, Label holds, Label fails) {
        GuestClass declarer = hoped.owner();
        if (declarer.isInterface() || !unit.names.canName(declarer.type()) || !selects(declarer, call, named, hoped)) {
            return false;
        }
        CallSite isFinal = unit.backend.finalMethods().assume(hoped);
        if (isFinal == null) {
            return false;
        }
        out.code.instanceOf(Type.getType(declarer.type()));
        out.code.ifeq(fails);
        out.target.callSite("()Z", () -> isFinal);
        out.code.ifne(holds);
        return true;
    }

    /** The classes that the profile has seen, or else the first that were loaded. */
    private List<GuestClass> likelyClasses(Origin origin, Call call, Class<?> named, GuestMethod hoped) {
        Namespace namespace = unit.method.owner().namespace();
        List<String> candidates = new ArrayList<>();
        for (Profile.Receiver seen : unit.profile.receivers(origin)) {
            candidates.add(seen.className());
        }
        if (candidates.isEmpty()) {
            candidates.add(hoped.owner().name());
            for (ClassFile subtype : namespace.loadedSubtypes(hoped.owner().name())) {
                candidates.add(subtype.name());
            }
        }
        List<GuestClass> likely = new ArrayList<>();
        for (String name : candidates) {
            GuestClass type = namespace.defined(name);
            if (likely.size() < MAX_CLASSES
                    && type != null
                    && !type.file().isAbstract()
                    && selects(type, call, named, hoped)) {
                likely.add(type);
            }
        }
        return likely;
    }

    /** A class that is not initialised has no instances, and asking for its tables would link it. */
    private static boolean selects(GuestClass type, Call call, Class<?> named, GuestMethod hoped) {
        RuntimeMethod resolved = call.method();
        return type.isInitialised()
                && (named.isInterface() ? named : resolved.owner().type()).isAssignableFrom(type.type())
                && (resolved.isPrivate() ? resolved : type.tables().select(resolved)) == hoped;
    }

    private void reportFailure(Tree tree, GuestMethod hoped) {
        MethodHandle report = MethodHandles.insertArguments(
                REPORT, 0, unit.backend.events(), unit.method, hoped, new AtomicBoolean());
        out.firstOperandAgain(tree);
        out.target.callSite("(Ljava/lang/Object;)V", () -> new ConstantCallSite(report));
    }

    static void report(
            Events events,
            GuestMethod compiled,
            GuestMethod hoped,
            AtomicBoolean isReported,
            @Nullable Object receiver) {
        if (receiver != null && !isReported.get() && !isReported.getAndSet(true)) {
            events.guardFailed(compiled, hoped, receiver.getClass());
        }
    }
}
