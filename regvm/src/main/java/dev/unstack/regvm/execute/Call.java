package dev.unstack.regvm.execute;

import dev.unstack.regvm.jdk.JdkCode;
import dev.unstack.regvm.link.Descriptors;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.LinkErrors;
import dev.unstack.regvm.link.MethodTables;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.link.RuntimeMethod;
import dev.unstack.regvm.link.RuntimePool;
import dev.unstack.regvm.unsafe.Classes;
import dev.unstack.translator.classfile.DynamicRef;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Modifier;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A linked call instruction. Static, private, final, constructor and {@code super} calls are bound here and now; the
 * others select by their receiver's class. Whatever is not guest code is left to the host, unless the VM executes the
 * JDK and {@link JdkCode} has bytecode for it.
 */
@SuppressWarnings("NullAway") // a dynamic call has no method, and is never asked about one
public final class Call {
    /** Methods that collect or wait, and do not show it by declaring {@link InterruptedException}. */
    private static final Set<String> WAITS = Set.of(
            "gc",
            "runFinalization",
            "park",
            "parkNanos",
            "parkUntil",
            "awaitUninterruptibly",
            "acquireUninterruptibly");

    private static final int TIMES_NEW = 32;

    /** Where this call goes for a class of receiver, for which the tables of the process say only "to the host". */
    private record KnownReceiver(
            Class<?> type, Operation entry, @Nullable KnownReceiver next) {}

    /** The slots that the arguments take, a receiver included. */
    public final int argumentSlots;

    /** The slots that the result takes. */
    public final int resultSlots;

    public final boolean returnsReference;
    public final boolean hasReceiver;

    /** Whether this is the constructor of {@code Object}, which does nothing, and is skipped unless the JDK counts. */
    public final boolean isEmpty;

    private final GuestClass caller;
    private final String descriptor;
    private final RuntimeMethod method;
    private final boolean isBound;
    private final boolean isSuperCall;

    /** The interface that declares the method, if one does. */
    private final @Nullable RuntimeClass declarer;

    /** The interface that the receiver must implement, which verification does not check. */
    private final @Nullable Class<?> requiredInterface;

    private final boolean invitesCollection;
    /** Engines skip the constructor of {@code Object}, so where it registers a finaliser the shell must run it. */
    private final boolean constructsInShell;

    private final @Nullable JdkCode jdk;

    private @Nullable KnownReceiver knownReceivers;
    private @Nullable Invoker invoker;
    private int timesMade;

    private Call(GuestClass caller, String descriptor, int opcode, RuntimeMethod method, Class<?> named) {
        this.caller = caller;
        this.jdk = ((ExecutionContext) caller.context).jdk();
        this.descriptor = descriptor;
        this.method = method;
        this.hasReceiver = opcode != Opcodes.INVOKESTATIC && opcode != Opcodes.INVOKEDYNAMIC;
        this.isSuperCall = opcode == Opcodes.INVOKESPECIAL;
        this.isBound = !hasReceiver
                || isSuperCall
                || method.isPrivate()
                || method.isFinal()
                || (method instanceof HostMethod && Modifier.isFinal(named.getModifiers()));
        this.isEmpty = jdk == null
                && isSuperCall
                && method.isConstructor()
                && method.owner().type() == Object.class;
        this.declarer = method != null && method.owner().isInterface() ? method.owner() : null;
        this.requiredInterface = opcode == Opcodes.INVOKEINTERFACE ? named : null;
        int sizes = Type.getArgumentsAndReturnSizes(descriptor);
        this.argumentSlots = (sizes >> 2) - (hasReceiver ? 0 : 1);
        this.resultSlots = sizes & 3;
        this.returnsReference = Type.getReturnType(descriptor).getSort() >= Type.ARRAY;
        this.invitesCollection =
                method instanceof HostMethod host && (WAITS.contains(host.name()) || host.canBeInterrupted());
        this.constructsInShell = method instanceof GuestMethod guest
                && guest.isConstructor()
                && guest.owner().hasFinaliser();
    }

    /** Links an invoke instruction that names a method. */
    public static Call resolve(RuntimePool pool, MethodRef ref, int opcode) {
        RuntimeMethod method = pool.resolveMethod(ref, opcode);
        return new Call(pool.owner(), ref.descriptor(), opcode, method, pool.resolveClass(ref.owner()));
    }

    /** Links the {@code invokedynamic} at an offset of a method. */
    public static Call resolve(RuntimePool pool, DynamicRef ref, MethodInfo method, int offset) {
        CallSite site = JdkCode.callSite(pool.owner(), ref, method, offset);
        MethodHandle target = site instanceof ConstantCallSite ? site.getTarget() : site.dynamicInvoker();
        JdkCode jdk = ((ExecutionContext) pool.owner().context).jdk();
        GuestMethod adapter = jdk == null ? null : jdk.adapt(pool.owner(), ref, target);
        if (adapter != null) {
            return new Call(pool.owner(), ref.descriptor(), Opcodes.INVOKESTATIC, adapter, Object.class);
        }
        var call = new Call(pool.owner(), ref.descriptor(), Opcodes.INVOKEDYNAMIC, null, Object.class);
        call.invoker = Invoker.of(Descriptors.erase(target));
        return call;
    }

    public GuestClass caller() {
        return caller;
    }

    /** Whether the receiver's class has a say, as it has not in a {@code super} call. */
    public boolean isVirtual() {
        return hasReceiver && !isSuperCall;
    }

    /** The method that was resolved; null for a dynamic call. */
    public RuntimeMethod method() {
        return method;
    }

    public String descriptor() {
        return descriptor;
    }

    /** Whether the same method runs whatever the receiver, and any receiver but null will do. */
    public boolean isBound() {
        return isBound && requiredInterface == null;
    }

    /** The guest method that this call runs whatever its receiver, if there is one. */
    public @Nullable GuestMethod boundGuest() {
        return isBound() && !constructsInShell && method instanceof GuestMethod guest && guest.hasCode() ? guest : null;
    }

    /** Counts this call, and says whether it has been made only a few times. Threads may miss a count. */
    public boolean isStillNew() {
        if (timesMade >= TIMES_NEW) {
            return false;
        }
        timesMade++;
        return true;
    }

    /**
     * Whether an inline cache of this call may hold a receiver's class, which it then keeps from being unloaded.
     */
    public boolean mayCache(Class<?> receiver) {
        return caller.keepsAlive(receiver);
    }

    /** Whether this may be the {@code this(...)} or {@code super(...)} call of a constructor. */
    public boolean mayDelegateFrom(GuestMethod running) {
        return isSuperCall
                && running.isConstructor()
                && method.isConstructor()
                && (method.owner() == running.owner()
                        || method.owner() == running.owner().superclass());
    }

    /** Whether the frame's constructor has been asked to pause, and this is the call at which it must. */
    public boolean pausesAt(Frame frame, @Nullable Object receiver) {
        return receiver != null && receiver == frame.pausesFor && mayDelegateFrom(frame.method());
    }

    /** The class that a static call must initialise first, if it is ours to do. */
    public @Nullable RuntimeClass classToInitialise() {
        boolean isOurs = method instanceof GuestMethod || (jdk != null && jdk.executed(method) != null);
        return isOurs && method.isStatic() ? method.owner() : null;
    }

    /** The guest method that this call runs on a receiver, or null if the host is to carry it out. */
    public @Nullable GuestMethod select(@Nullable Object receiver) {
        if (!accepts(receiver)) {
            throw new IncompatibleClassChangeError(
                    "Class " + receiver.getClass().getName() + " does not implement the requested interface "
                            + requiredInterface.getName());
        }
        if (constructsInShell) {
            return null;
        }
        RuntimeMethod selected = method;
        if (!isBound) {
            GuestClass guest = Namespace.guestOf(receiver.getClass());
            if (guest == null || guest.context != caller.context) {
                return guest == null && jdk != null ? jdk.select(method, receiver.getClass()) : null;
            }
            selected = guest.tables().select(method);
            if (selected == null || selected.isAbstract()) {
                throw LinkErrors.failedSelection(guest, method, selected, requiredInterface != null);
            }
        }
        if (selected instanceof GuestMethod guest && guest.hasCode()) {
            return guest;
        } else if (selected != null && selected.entry == null) {
            selected.entry = Operation.IN_HOST;
        }
        return jdk == null ? null : jdk.executed(selected);
    }

    /** Fills the tables for a receiver, if this call can be made on it. */
    public void prepareFor(Object receiver) {
        if (!accepts(receiver)) {
            return;
        } else if (jdk == null) {
            select(receiver);
        } else {
            entryFor(receiver);
        }
    }

    /** Where this call goes for a receiver. It may link a class and decode a method. */
    public Operation entryFor(@Nullable Object receiver) {
        GuestMethod selected = select(receiver);
        Operation entry = selected == null ? Operation.IN_HOST : Decoder.entryOf(selected);
        if (jdk != null && receiver != null && mayCache(receiver.getClass()) && knownForHost(receiver) == null) {
            // Of threads that race, one may lose its entry, and will add it again.
            knownReceivers = new KnownReceiver(receiver.getClass(), entry, knownReceivers);
        }
        return entry;
    }

    /** As {@link #entryFor}, from the tables alone; null if there is work to do first. For a dispatch loop. */
    public @Nullable Operation knownEntryFor(Object receiver) {
        return accepts(receiver) ? knownInJdkUnless(knownInTables(receiver), receiver) : null;
    }

    private @Nullable Operation knownInTables(Object receiver) {
        return isBound ? Decoder.knownEntryOf(method) : entryIn(guestClassOf(receiver));
    }

    private @Nullable Operation knownInJdkUnless(@Nullable Operation inTables, Object receiver) {
        return jdk != null && inTables == Operation.IN_HOST ? knownForHost(receiver) : inTables;
    }

    private @Nullable Operation knownForHost(Object receiver) {
        for (KnownReceiver known = knownReceivers; known != null; known = known.next) {
            if (known.type == receiver.getClass()) {
                return known.entry;
            }
        }
        return null;
    }

    /** Whether the tables say that this call runs a certain method on a receiver. For a dispatch loop. */
    public boolean isKnownToSelect(Object receiver, MethodInfo hoped) {
        return accepts(receiver) && (selectsIn(guestClassOf(receiver), hoped) || isKnownInJdk(receiver, hoped));
    }

    private boolean isKnownInJdk(Object receiver, MethodInfo hoped) {
        return jdk != null && enters(knownForHost(receiver), hoped);
    }

    private static boolean enters(@Nullable Operation entry, MethodInfo hoped) {
        return entry != null && entry != Operation.IN_HOST && entry.code.method.info() == hoped;
    }

    private boolean accepts(Object receiver) {
        return requiredInterface == null || requiredInterface.isInstance(receiver);
    }

    private @Nullable GuestClass guestClassOf(Object receiver) {
        Object attachment = Classes.attachmentOf(receiver.getClass());
        return attachment instanceof GuestClass guest ? ifOurs(guest) : null;
    }

    private @Nullable GuestClass ifOurs(GuestClass guest) {
        return guest.context == caller.context ? guest : null;
    }

    private @Nullable Operation entryIn(@Nullable GuestClass receiverClass) {
        if (receiverClass == null) {
            return Operation.IN_HOST;
        }
        RuntimeMethod selected = inTables(receiverClass.tables);
        return selected == null ? null : Decoder.knownEntryOf(selected);
    }

    private boolean selectsIn(@Nullable GuestClass receiverClass, MethodInfo hoped) {
        return receiverClass != null && isMethod(isBound ? method : inTables(receiverClass.tables), hoped);
    }

    private static boolean isMethod(@Nullable RuntimeMethod selected, MethodInfo hoped) {
        return selected instanceof GuestMethod guest && guest.info() == hoped;
    }

    private @Nullable RuntimeMethod inTables(@Nullable MethodTables tables) {
        return tables == null ? null : tables.known(method, declarer);
    }

    /** Whether the call asks for a garbage collection, or may wait for the result of one. */
    public boolean invitesCollection() {
        return invitesCollection;
    }

    /** Carries out the call of a frame, whose callee holds the arguments and gets the result. */
    void invokeInHost(Frame frame) throws Throwable {
        Invoker known = invoker;
        (known != null ? known : linkInHost(frame)).invoke(frame.callee);
    }

    /** Linking can run a guest's class loader, in the very frame that holds the arguments. */
    private Invoker linkInHost(Frame frame) {
        long[] primitives = frame.callee.primitives.clone();
        Object[] references = frame.callee.references.clone();
        Invoker linked = frame.stack.vm.invokerFor(this);
        System.arraycopy(primitives, 0, frame.callee.primitives, 0, argumentSlots);
        System.arraycopy(references, 0, frame.callee.references, 0, argumentSlots);
        VarHandle.releaseFence();
        invoker = linked;
        return linked;
    }
}
