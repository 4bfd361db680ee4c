package dev.unstack.translator.pass;

import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.classfile.MethodRef;
import dev.unstack.translator.inline.CallTargets;
import dev.unstack.translator.inline.InlineBodies;
import dev.unstack.translator.inline.InlinePolicy;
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
 * Replaces calls to guest methods with their bodies, the most frequent calls first, as far as a policy accepts them.
 * The calls in an inlined body join the queue.
 *
 * <p>A virtual call that has more than one possible target is inlined behind a method test (Detlefs and Agesen,
 * "Inlining of Virtual Methods", 1999), and stays as the way out. Nothing has to be undone when more classes load.
 */
final class Inlining implements Pass {
    private final InlinePolicy policy;

    Inlining(InlinePolicy policy) {
        this.policy = policy;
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
        return hasCalls && new Run(function, context, size, policy).inlineAll();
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
        private static final int MAX_DEPTH = 8;

        private final Function function;
        private final PassContext context;
        private final Linkage linkage;

        /** Whether the method is the JDK's own, in a VM that executes the JDK. */
        private final boolean isInJdk;

        private final CallTargets targets;
        private final PriorityQueue<Site> queue = new PriorityQueue<>();
        private final Map<Value, Site> waiting = new HashMap<>();
        private final int size;
        private final InlinePolicy policy;
        private int grown;
        private boolean changed;

        Run(Function function, PassContext context, int size, InlinePolicy policy) {
            this.policy = policy;
            this.function = function;
            this.context = context;
            linkage = context.linkage();
            isInJdk = linkage.hierarchy().isGuest(KnownClass.OBJECT);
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
            } else if (!runsOnHost(named.owner()) || mayHaveGuestReceiver(call)) {
                inlineTargets(site);
            }
        }

        /** A test by name spares reading the JDK's class files, which would slow down the start of a program. */
        private boolean runsOnHost(String className) {
            return !isInJdk && className.startsWith("java/");
        }

        private boolean mayHaveGuestReceiver(Instruction call) {
            return call.opcode() != Opcode.INVOKESTATIC
                    && (guestAllocationOf(Definitions.uncast(call.operand(0))) != null
                            || !context.profile().receivers(call.origin()).isEmpty());
        }

        private @Nullable Instruction guestAllocationOf(Value object) {
            Instruction allocation = Definitions.definedBy(Opcode.NEW, object);
            return allocation == null || runsOnHost(allocation.symbol().className()) ? null : allocation;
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
            Map<String, Long> seen = receiversSeenAt(call);
            for (CallTargets.Target target : targets.of(call, hint != null && isHinted ? hint.type : null, seen)) {
                InlineBodies.Body body = bodyOf(target.method(), site);
                if (body == null) {
                    continue;
                }
                var offer = new InlinePolicy.Offer(call, target, body, site.frequency, site.isInLoop, seen.size());
                if (!policy.accepts(offer, size, grown)) {
                    continue;
                }
                grown += policy.growth(offer);
                Hint inside = target.method().isStatic() ? hint : new Hint(call.operand(0), target.receiver());
                Splice splice = new Splice(call, body);
                if (target.isCertain()) {
                    splice.replaceCall();
                } else {
                    call = splice.guardCall();
                }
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

        private InlineBodies.@Nullable Body bodyOf(MethodInfo method, Site site) {
            if (!InlineBodies.isCandidate(method, policy.longestMethod(site.frequency))
                    || isRunning(method, site.call.origin())
                    || !context.mayInline(method)) {
                return null;
            }
            KnownClass declarer = linkage.classes().of(method.owner());
            return declarer == null || !declarer.isGuest()
                    ? null
                    : context.bodies().of(method);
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
