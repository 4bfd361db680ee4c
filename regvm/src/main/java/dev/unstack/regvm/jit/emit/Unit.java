package dev.unstack.regvm.jit.emit;

import dev.unstack.regvm.execute.DirectCalls;
import dev.unstack.regvm.execute.Operation;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.HostClass;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.translator.code.RegisterCode;
import dev.unstack.translator.pass.Profile;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/** What is to be compiled, and all that is worked out about it before any bytecode is written. */
final class Unit {
    final Backend backend;
    final GuestMethod method;
    final String className;
    final RegisterCode code;

    /** The instruction at which a running frame is taken over, or {@link Operation#PROLOGUE}. */
    final int start;

    final Profile profile;
    final Names names;
    final Resolver resolver;
    final FlowGraph graph;
    final MonitorDepths monitors;
    final Constructions constructions;

    /** Whether an exception gets its guest trace as it leaves the method, since the JDK may catch it. */
    final boolean adoptsOnLeaving;

    /** Whether the method is reached by {@link DirectCalls}. */
    final boolean takesDirectCalls;

    /** Whether dead references are cleared, since the host may interpret the code at a time when that matters. */
    final boolean clearsLocals;

    /** The type of the static method. */
    final MethodType type;

    Unit(Backend backend, GuestMethod method, String className, RegisterCode code, int start, Profile profile) {
        this.backend = backend;
        this.method = method;
        this.className = className;
        this.code = code;
        this.start = start;
        this.profile = profile;
        this.names = new Names(method.owner());
        this.resolver = new Resolver(method.owner(), names);
        this.graph = new FlowGraph(code, Math.max(start, 0));
        this.monitors = new MonitorDepths(graph);
        if (isLoopEntry() && monitors.before(start) > 0) {
            throw new NotCompilableException("the interpreter holds a monitor");
        }
        this.constructions = new Constructions(graph, resolver);
        this.adoptsOnLeaving = !isLoopEntry() && (backend.isForColdCode() || isKnownToTheJdk());
        this.takesDirectCalls = !isLoopEntry() && method.overwritesArgument();
        this.clearsLocals = backend.isForColdCode() || takesDirectCalls || isLoopEntry();
        Class<?> result = names.declarable(Type.getReturnType(method.descriptor()));
        this.type = isLoopEntry()
                ? MethodType.methodType(result, long[].class, Object[].class)
                : MethodType.methodType(result, parameters());
    }

    /** Whether the method is the target of a handle, as a lambda's body is, or overrides a method of the JDK. */
    private boolean isKnownToTheJdk() {
        if (method.hasHandle() || method.isStatic() || method.isPrivate() || method.isConstructor()) {
            return method.hasHandle();
        }
        List<RuntimeClass> supertypes = new ArrayList<>(method.owner().allInterfaces());
        for (RuntimeClass above = method.owner().superclass(); above != null; above = above.superclass()) {
            supertypes.add(above);
        }
        for (RuntimeClass supertype : supertypes) {
            if (supertype instanceof HostClass
                    && supertype.declaredMethod(method.name(), method.descriptor()) != null) {
                return true;
            }
        }
        return false;
    }

    private List<Class<?>> parameters() {
        List<Class<?>> parameters = new ArrayList<>();
        if (!method.isStatic()) {
            parameters.add(names.declarable(method.owner().type()));
        }
        for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
            parameters.add(names.declarable(parameter));
        }
        return parameters;
    }

    boolean isLoopEntry() {
        return start != Operation.PROLOGUE;
    }

    /** Whether the code takes the lock of a synchronized method. A frame that is taken over has it already. */
    boolean locksMethod() {
        return method.info().isSynchronized() && !method.info().isClassInitialiser() && !isLoopEntry();
    }

    /** The name of the static method, which only a profiler of the host shows. */
    String methodName() {
        return method.name().replace('<', '_').replace('>', '_')
                + (method.name().equals(DirectCalls.METHOD) ? "_" : "");
    }

    VirtualMachine vm() {
        return VirtualMachine.of(method.owner());
    }

    /** Only the initialising thread ever runs a class's own initialiser. */
    boolean mayAssumeInitialised(RuntimeClass type) {
        return type.isInitialised() || (method.info().isClassInitialiser() && method.owner() == type);
    }
}
