package dev.unstack.regvm.host;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.HostMethod;
import dev.unstack.regvm.link.MemberLookup;
import dev.unstack.regvm.link.Namespace;
import dev.unstack.regvm.link.RuntimeClass;
import dev.unstack.regvm.unsafe.Handles;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.JdkClasses;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInput;
import java.io.PrintStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.net.URL;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The few methods of the JDK that ask about the JVM itself, and so must be answered by the guest's VM: its stack, its
 * class loader, its streams and its end. Every other method runs as it is.
 *
 * <p>A substitute takes the calling class, then the receiver and the arguments of the method that it stands for.
 */
final class Substitutions {
    private Substitutions() {}

    /** Whether any method that a call names in this class could have a substitute worth a detour. */
    static boolean mayAffect(Class<?> named) {
        return named == System.class
                || named == Runtime.class
                || named == StackWalker.class
                || named == Lookup.class
                || named == MethodHandles.class
                || ObjectInput.class.isAssignableFrom(named)
                || Throwable.class.isAssignableFrom(named)
                || Thread.class.isAssignableFrom(named)
                || ClassLoader.class.isAssignableFrom(named);
    }

    /** The substitute for a method that is reached without a call instruction, or null if it has none. */
    static @Nullable MethodHandle of(GuestClass caller, Class<?> named, String name, String descriptor) {
        return mayAffect(named)
                        && MemberLookup.inSuperclasses(RuntimeClass.of(named), name, descriptor)
                                instanceof HostMethod method
                ? new HostCall(caller, method, descriptor, !method.isStatic()).substitute()
                : null;
    }

    /** The substitute for a handle that makes an object, or null if it needs none. */
    static @Nullable MethodHandle ofConstructor(GuestClass caller, MethodHandle maker) {
        Class<?> made = maker.type().returnType();
        boolean isAdopted = Thread.class.isAssignableFrom(made) || ClassLoader.class.isAssignableFrom(made);
        // The shell of a guest class reports its instances itself.
        return isAdopted && Namespace.guestOf(made) == null ? adoptingResult(caller, maker.asFixedArity()) : null;
    }

    static @Nullable MethodHandle of(HostCall call, HostMethod method) {
        if (method.isConstructor()) {
            return afterConstructor(call, method.owner().type());
        }
        GuestClass caller = call.caller();
        boolean sharesProcess = !VirtualMachine.of(caller).options().ownsProcess();
        return switch (method.owner().name() + "." + method.name()) {
            case "java/lang/invoke/MethodHandles.lookup" -> substitute("lookup", caller);
            case "java/lang/ClassLoader.registerAsParallelCapable" -> substitute("registerAsParallelCapable", caller);
            case "java/lang/Class.forName" -> LinkingByName.forName(call, method);
            case "java/lang/invoke/MethodHandles$Lookup.findStatic",
                    "java/lang/invoke/MethodHandles$Lookup.findVirtual",
                    "java/lang/invoke/MethodHandles$Lookup.findConstructor",
                    "java/lang/invoke/MethodHandles$Lookup.unreflect",
                    "java/lang/invoke/MethodHandles$Lookup.unreflectConstructor" -> FoundHandles.finder(call);
            case "java/net/URLClassLoader.newInstance", "java/lang/reflect/Constructor.newInstance" ->
                adoptingResult(caller, call.original());
            case "java/io/ObjectInput.readObject",
                    "java/io/ObjectInputStream.readObject",
                    "java/io/ObjectInputStream.readUnshared",
                    "java/io/ObjectInputStream.defaultReadObject",
                    "java/io/ObjectInputStream.readFields",
                    "java/io/ObjectInputStream.resolveClass",
                    "java/io/ObjectInputStream.resolveProxyClass",
                    "java/rmi/MarshalledObject.get",
                    "java/security/SignedObject.getObject",
                    "javax/crypto/SealedObject.getObject" -> call.fromCallersLoader(call.original());
            case "java/lang/reflect/Method.invoke" -> ReflectiveCalls.invocation(call);
            case "java/lang/StackWalker.walk",
                    "java/lang/StackWalker.forEach",
                    "java/lang/StackWalker.getCallerClass",
                    "java/lang/SecurityManager.getClassContext",
                    "java/lang/Thread.getAllStackTraces" ->
                Handles.find(StackWalks.class, method.name()).bindTo(caller);
            case "java/util/logging/Logger.log",
                    "java/util/logging/Logger.severe",
                    "java/util/logging/Logger.warning",
                    "java/util/logging/Logger.info",
                    "java/util/logging/Logger.config",
                    "java/util/logging/Logger.fine",
                    "java/util/logging/Logger.finer",
                    "java/util/logging/Logger.finest" -> LogCalls.of(call, method);
            case "java/lang/Throwable.fillInStackTrace" ->
                MethodHandles.filterReturnValue(call.original(), substitute("adopted", caller));
            case "java/lang/Throwable.getStackTrace" ->
                MethodHandles.filterArguments(call.original(), 0, substitute("adopted", caller));
            case "java/lang/Throwable.printStackTrace" ->
                sharesProcess && method.type().parameterCount() == 0
                        ? substitute("printStackTrace", caller)
                        : MethodHandles.filterArguments(call.original(), 0, substitute("adopted", caller));
            case "java/lang/Thread.getStackTrace" ->
                MethodHandles.foldArguments(substitute("visibleFrames", caller), call.original());
            case "java/lang/Thread.dumpStack" -> substitute("dumpStack", caller);
            case "java/lang/Runtime.halt" -> MethodHandles.dropArguments(substitute("halt", caller), 0, Runtime.class);
            default -> {
                MethodHandle reflective = ReflectiveCalls.of(call, method);
                yield reflective == null && sharesProcess ? inSharedProcess(caller, method) : reflective;
            }
        };
    }

    /** A VM that owns its process leaves all of these to the host. */
    private static @Nullable MethodHandle inSharedProcess(GuestClass caller, HostMethod method) {
        return switch (method.owner().name() + "." + method.name()) {
            case "java/lang/System.exit" -> substitute("exit", caller);
            case "java/lang/Runtime.exit" -> MethodHandles.dropArguments(substitute("exit", caller), 0, Runtime.class);
            case "java/lang/IO.print" -> substitute("print", caller);
            case "java/lang/IO.println" ->
                method.type().parameterCount() == 0
                        ? substitute("println", caller).bindTo("")
                        : substitute("println", caller);
            case "java/lang/System.setIn",
                    "java/lang/System.setOut",
                    "java/lang/System.setErr",
                    "java/lang/Runtime.addShutdownHook",
                    "java/lang/Runtime.removeShutdownHook",
                    "java/lang/ClassLoader.getSystemClassLoader",
                    "java/lang/ClassLoader.getSystemResource",
                    "java/lang/ClassLoader.getSystemResources",
                    "java/lang/ClassLoader.getSystemResourceAsStream" -> substitute(method.name(), caller);
            default -> null;
        };
    }

    private static @Nullable MethodHandle afterConstructor(HostCall call, Class<?> owner) {
        String action;
        if (Throwable.class.isAssignableFrom(owner)) {
            action = "adopted";
        } else if (Thread.class.isAssignableFrom(owner) || ClassLoader.class.isAssignableFrom(owner)) {
            action = "created";
        } else {
            return null;
        }
        MethodHandle constructor = call.original();
        MethodHandle after = substitute(action, call.caller())
                .asType(constructor
                        .type()
                        .dropParameterTypes(1, constructor.type().parameterCount()));
        after = MethodHandles.dropArgumentsToMatch(after, 0, constructor.type().parameterList(), 0);
        return MethodHandles.foldArguments(after, constructor);
    }

    private static MethodHandle substitute(String name, GuestClass caller) {
        return Handles.find(Substitutions.class, name).bindTo(caller);
    }

    static Lookup lookup(GuestClass caller) {
        return Handles.lookupOf(caller.type());
    }

    static boolean registerAsParallelCapable(GuestClass caller) throws Throwable {
        return Loaders.registerAsParallelCapable(caller.type());
    }

    static Throwable adopted(GuestClass caller, Throwable exception) {
        VirtualMachine.of(caller).traces().adopt(exception);
        return exception;
    }

    static void printStackTrace(GuestClass caller, Throwable exception) {
        adopted(caller, exception)
                .printStackTrace(VirtualMachine.of(caller).process().err());
    }

    static StackTraceElement[] visibleFrames(GuestClass caller, StackTraceElement[] host, Thread thread) {
        return VirtualMachine.of(caller).traces().visibleTo(thread, host);
    }

    static void dumpStack(GuestClass caller) {
        Throwable here = adopted(caller, new Exception("Stack trace"));
        StackTraceElement[] frames = here.getStackTrace();
        StackTraceElement[] withTop = Arrays.copyOf(frames, frames.length + 1);
        System.arraycopy(frames, 0, withTop, 1, frames.length);
        ClassFile thread = Objects.requireNonNull(JdkClasses.find("java/lang/Thread"));
        int line = Objects.requireNonNull(thread.method("dumpStack", "()V"))
                .requireCode()
                .lineAt(0);
        withTop[0] =
                new StackTraceElement(null, "java.base", null, "java.lang.Thread", "dumpStack", "Thread.java", line);
        here.setStackTrace(withTop);
        here.printStackTrace(VirtualMachine.of(caller).process().err());
    }

    /** For a call that makes an object, which may be a thread or a class loader. */
    private static MethodHandle adoptingResult(GuestClass caller, MethodHandle maker) {
        Class<?> made = maker.type().returnType();
        return MethodHandles.filterReturnValue(
                maker, substitute("created", caller).asType(MethodType.methodType(made, made)));
    }

    static @Nullable Object created(GuestClass caller, @Nullable Object object) {
        if (object instanceof Thread thread) {
            VirtualMachine.of(caller).stacks().adopt(thread);
        } else if (object instanceof ClassLoader loader) {
            VirtualMachine.of(caller).loaders().adopt(loader);
        }
        return object;
    }

    static void exit(GuestClass caller, int status) {
        VirtualMachine.of(caller).process().exit(status);
    }

    static void halt(GuestClass caller, int status) {
        VirtualMachine.of(caller).process().halt(status);
    }

    static void print(GuestClass caller, @Nullable Object value) {
        VirtualMachine.of(caller).process().out().print(value);
    }

    static void println(GuestClass caller, @Nullable Object value) {
        VirtualMachine.of(caller).process().out().println(value);
    }

    static void setIn(GuestClass caller, InputStream stream) {
        VirtualMachine.of(caller).process().setIn(stream);
    }

    static void setOut(GuestClass caller, PrintStream stream) {
        VirtualMachine.of(caller).process().setOut(stream);
    }

    static void setErr(GuestClass caller, PrintStream stream) {
        VirtualMachine.of(caller).process().setErr(stream);
    }

    static void addShutdownHook(GuestClass caller, Runtime runtime, Thread hook) {
        VirtualMachine.of(caller).process().addShutdownHook(hook);
    }

    static boolean removeShutdownHook(GuestClass caller, Runtime runtime, Thread hook) {
        return VirtualMachine.of(caller).process().removeShutdownHook(hook);
    }

    static ClassLoader getSystemClassLoader(GuestClass caller) {
        return VirtualMachine.of(caller).systemLoader();
    }

    static @Nullable URL getSystemResource(GuestClass caller, String name) {
        return VirtualMachine.of(caller).systemLoader().getResource(name);
    }

    static Enumeration<URL> getSystemResources(GuestClass caller, String name) throws IOException {
        return VirtualMachine.of(caller).systemLoader().getResources(name);
    }

    static @Nullable InputStream getSystemResourceAsStream(GuestClass caller, String name) {
        return VirtualMachine.of(caller).systemLoader().getResourceAsStream(name);
    }
}
