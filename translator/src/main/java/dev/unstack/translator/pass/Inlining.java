package dev.unstack.translator.pass;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.inline.CallTargets;
import dev.unstack.translator.inline.InlineBodies;
import dev.unstack.translator.inline.Splice;
import dev.unstack.translator.ir.Block;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Instruction;
import dev.unstack.translator.ir.Opcode;
import dev.unstack.translator.ir.Origin;
import dev.unstack.translator.ir.Value;
import dev.unstack.translator.known.Definitions;
import dev.unstack.translator.known.KnownClass;
import dev.unstack.translator.known.Linkage;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Replaces calls to small guest methods with their bodies, the most frequent calls first, until a budget is spent. The
 * calls in an inlined body join the queue.
 *
 * <p>A virtual call that has more than one possible target is inlined behind a method test (Detlefs and Agesen,
 * "Inlining of Virtual Methods", 1999), and stays as the way out. Nothing has to be undone when more classes load.
 */
final class Inlining implements Pass {
    private final boolean isSparing;

    /** A sparing inliner takes only what leaves the code about as short, and small constructors. */
    Inlining(boolean isSparing) {
        this.isSparing = isSparing;
    }

    @Override
    public String name() {
        return "inline";
    }

    @Override
    public boolean run(Function function, PassContext context) {
        int size = 0;
        boolean hasCalls = false;
        for (Block block : function.blocks()) {
            for (Instruction at = block.first(); at != null; at = at.next()) {
                size++;
                hasCalls |= at.opcode().isInvoke();
            }
        }
        return hasCalls && new Run(function, context, size, isSparing).inlineAll();
    }

    /** That an object is an instance of a class. */
    private record Hint(Value object, KnownClass type) {}

    /**
     * A call that waits its turn.
     *
     * @param hint what the call or guard around this one has shown, if anything
     */
    private record Site(
            Instruction call,
            double frequency,
            boolean isInLoop,
            @Nullable Hint hint) implements Comparable<Site> {
        @Override
        public int compareTo(Site other) {
            int byFrequency = Double.compare(other.frequency, frequency);
            return byFrequency != 0 ? byFrequency : Integer.compare(call.id(), other.call.id());
        }
    }

    private static final class Run {
        /** A body of this many instructions takes no more room than the call, and is inlined anywhere. */
        private static final int TRIVIAL_SIZE = 3;

        /** A body of this many instructions that calls nothing is inlined anywhere too. */
        private static final int LEAF_SIZE = 10;

        private static final int SMALL_SIZE = 30;
        private static final int SIZE_IN_LOOP = 100;

        /** A short caller, such as a bridge method, may take in any body that leaves the two within this size. */
        private static final int JOINT_SIZE = 70;

        private static final int MAX_DEPTH = 8;

        /** Below this frequency a call is cold. */
        private static final double COLD = 0.004;

        /** A function may grow by this many instructions. */
        private static final int GROWTH = 200;

        /** Calls in loops may add as many again, and the function's own size up to this. */
        private static final int MAX_GROWTH_BY_SIZE = 2000;

        private final Function function;
        private final PassContext context;
        private final Linkage linkage;
        private final CallTargets targets;
        private final PriorityQueue<Site> queue = new PriorityQueue<>();
        private final Map<Value, Site> waiting = new HashMap<>();
        private final int size;
        private final boolean isSparing;
        private int grown;
        private boolean changed;

        Run(Function function, PassContext context, int size, boolean isSparing) {
            this.isSparing = isSparing;
            this.function = function;
            this.context = context;
            linkage = context.linkage();
            targets = new CallTargets(linkage);
            this.size = size;
        }

        boolean inlineAll() {

            for (InlineBodies.Call call : InlineBodies.callsIn(function, context.loops(), context.frequencies())) {
                // A class initialiser runs once, so only its loops repay the effort.
                if (call.isInLoop() || !function.method().isClassInitialiser()) {
                    enqueue(new Site(call.instruction(), call.frequency(), call.isInLoop(), null));
                }
            }
            while (!queue.isEmpty()) {
                visit(queue.remove(), MAX_DEPTH);
            }
            if (changed) {
                function.pruneParameters();
            }
            return changed;
        }

        private void enqueue(Site site) {
            queue.add(site);
            waiting.put(site.call, site);
        }

        private void visit(Site site, int lookBack) {
            Instruction call = site.call;
            if (waiting.remove(call) == null || call.origin().depth() >= MAX_DEPTH) {
                return;
            }
            // The call that makes the receiver goes first, as its body may show the receiver's class.
            Site maker = call.operandCount() == 0 ? null : waiting.get(Definitions.uncast(call.operand(0)));
            if (maker != null && lookBack > 0) {
                visit(maker, lookBack - 1);
            }
            MethodRef named = call.symbol().method();
            if (named.isConstructor()) {
                visitConstructor(site);
            } else if (!isOfJdk(named.owner()) || mayHaveGuestReceiver(call)) {
                inlineTargets(site);
            }
        }

        /** A test by name spares reading the JDK's class files, which would slow down the start of a program. */
        private static boolean isOfJdk(String className) {
            return className.startsWith("java/");
        }

        private boolean mayHaveGuestReceiver(Instruction call) {
            return call.opcode() != Opcode.INVOKESTATIC
                    && (guestAllocationOf(Definitions.uncast(call.operand(0))) != null
                            || !context.profile().receivers(call.origin()).isEmpty());
        }

        private static @Nullable Instruction guestAllocationOf(Value object) {
            Instruction allocation = Definitions.definedBy(Opcode.NEW, object);
            return allocation == null || isOfJdk(allocation.symbol().className()) ? null : allocation;
        }

        /** Only an object made in this function qualifies: the runtime has to see a constructor's own delegation. */
        private void visitConstructor(Site site) {
            Instruction allocation = guestAllocationOf(site.call.operand(0));
            KnownClass made = allocation == null ? null : linkage.classOf(allocation);
            if (made == null || !made.isBuiltByGuestCode()) {
                return;
            }
            MethodRef named = site.call.symbol().method();
            if (named.owner().equals(KnownClass.OBJECT) && named.descriptor().equals("()V")) {
                site.call.remove();
                changed = true;
            } else {
                inlineTargets(site);
            }
        }

        private void inlineTargets(Site site) {
            Instruction call = site.call;
            Hint hint = site.hint;
            boolean isHinted = hint != null && call.operandCount() > 0 && call.operand(0) == hint.object;
            for (CallTargets.Target target :
                    targets.of(call, hint != null && isHinted ? hint.type : null, receiversSeenAt(call))) {
                InlineBodies.Body body = worthwhileBody(site, target);
                if (body == null) {
                    continue;
                }
                Hint inside = target.method().isStatic() ? hint : new Hint(call.operand(0), target.receiver());
                Splice splice = new Splice(call, body);
                if (target.isCertain()) {
                    splice.replaceCall();
                } else {
                    call = splice.guardCall();
                }
                grown += growth(body, target);
                changed = true;
                for (InlineBodies.Call inner : body.calls()) {
                    Instruction copy = splice.copyOf(inner.instruction());
                    enqueue(new Site(
                            copy, site.frequency * inner.frequency(), site.isInLoop || inner.isInLoop(), inside));
                }
            }
        }

        private Map<String, Long> receiversSeenAt(Instruction call) {
            Map<String, Long> counts = new LinkedHashMap<>();
            for (Profile.Receiver receiver : context.profile().receivers(call.origin())) {
                counts.put(receiver.className(), receiver.count());
            }
            return counts;
        }

        private InlineBodies.@Nullable Body worthwhileBody(Site site, CallTargets.Target target) {
            MethodInfo method = target.method();
            if (!InlineBodies.isCandidate(method, Math.max(sizeLimit(site), LEAF_SIZE))
                    || isRunning(method, site.call.origin())) {
                return null;
            }
            KnownClass declarer = linkage.classes().of(method.owner());
            if (declarer == null || !declarer.isGuest()) {
                return null;
            }
            InlineBodies.Body body = context.bodies().of(method);
            if (body == null) {
                return null;
            }
            int budget = site.isInLoop ? 2 * GROWTH + Math.min(size, MAX_GROWTH_BY_SIZE) : GROWTH;
            int growth = growth(body, target);
            boolean fits = body.usualSize() <= sizeLimit(site) && (growth == 0 || grown + growth <= budget);
            return (fits || isSmallLeaf(body)) && (!isSparing || repaysItsRoom(site, target, body)) ? body : null;
        }

        /** A constructor is worth its room because escape analysis cannot see into a call. */
        private boolean repaysItsRoom(Site site, CallTargets.Target target, InlineBodies.Body body) {
            if (site.frequency < COLD) {
                return false;
            } else if (!target.isCertain()) {
                return isSmallLeaf(body)
                        && body.size() <= 2 * TRIVIAL_SIZE
                        && context.profile().receivers(site.call.origin()).size() == 1;
            }
            return body.size() <= (target.method().isConstructor() ? LEAF_SIZE : 2 * TRIVIAL_SIZE)
                    && (target.method().isConstructor() || growth(body, target) == 0);
        }

        private int sizeLimit(Site site) {
            if (site.frequency < COLD) {
                return TRIVIAL_SIZE;
            }
            return site.isInLoop ? SIZE_IN_LOOP : Math.max(SMALL_SIZE, JOINT_SIZE - size - grown);
        }

        /** Such a body grows the function by a bounded amount for each call that it has, so it needs no budget. */
        private static boolean isSmallLeaf(InlineBodies.Body body) {
            return body.size() <= LEAF_SIZE && body.calls().isEmpty();
        }

        /** A small body that calls on is not free: it could start a tree of calls that doubles at each level. */
        private static int growth(InlineBodies.Body body, CallTargets.Target target) {
            boolean isFree = target.isCertain()
                    && body.size() <= TRIVIAL_SIZE
                    && body.calls().size() <= 1;
            return isSmallLeaf(body) || (isFree && body.function().blocks().size() == 1)
                    ? 0
                    : body.size() + (target.isCertain() ? 0 : 2);
        }

        /** Recursion is never unrolled, so each round of it still takes a frame, and a runaway still overflows. */
        private static boolean isRunning(MethodInfo method, Origin call) {
            for (Origin frame = call; frame != null; frame = frame.caller()) {
                if (frame.method() == method) {
                    return true;
                }
            }
            return false;
        }
    }
}
