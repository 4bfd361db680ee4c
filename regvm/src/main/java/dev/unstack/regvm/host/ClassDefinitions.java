package dev.unstack.regvm.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.patch.Invocation;
import dev.unstack.regvm.patch.Patch;
import dev.unstack.regvm.patch.Patches;
import dev.unstack.regvm.unsafe.Definitions;
import dev.unstack.regvm.unsafe.Loaders;
import dev.unstack.translator.classfile.ClassFile;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hooks the JDK where it hands a class file to the JVM, and hands over a shell instead if the loader is a guest's. So
 * it does not matter how the program got there, and all the JDK's checks come first, in their order.
 *
 * <p>Patching the JDK takes longer than a short program runs. It waits until a class could be defined by another than
 * the application loader: until a loader is made, or a class is loaded that names a method which defines one.
 */
final class ClassDefinitions {
    private static final String LOADER = "java.lang.ClassLoader";

    /** What is in the names of the hidden classes that the JDK, or we, generate beside a guest's class. */
    private static final List<String> GENERATED = List.of(
            "$$Lambda",
            "$$TypeSwitch",
            "$$StringConcat",
            "$$InjectedInvoker",
            "jdk/MHProxy",
            "$$Caller",
            "$$StandIn",
            "$$Jit");

    private static final AtomicBoolean IS_WATCHING = new AtomicBoolean();
    private static final AtomicBoolean IS_HOOKED = new AtomicBoolean();

    private ClassDefinitions() {}

    /** Sees to it that the hooks are in place before any new loader of the process can be used. */
    static void watchForLoaders() {
        synchronized (Loaders.creationLock()) {
            if (!IS_WATCHING.getAndSet(true)) {
                Loaders.beforeEachNewLoader(new Consumer<>() {
                    @Override
                    public void accept(Class<?> type) {
                        if (GuestLoaders.mayBeGuests(type)) {
                            hook();
                        }
                    }
                });
            }
        }
    }

    /** A class can reach the hooked methods without a loader of its own, but only by name: in a call, or a string. */
    static void watchFor(ClassFile file) {
        if (!IS_HOOKED.get()) {
            String text = new String(file.bytes(), ISO_8859_1);
            if (text.contains("defineClass") || text.contains("defineHiddenClass") || text.contains("classData")) {
                hook();
            }
        }
    }

    private static void hook() {
        synchronized (Loaders.creationLock()) {
            if (!IS_HOOKED.get()) {
                Hooks.install();
                IS_HOOKED.set(true);
            }
        }
    }

    /** They run for every loader of the process, ours too, so on that path they use only what is loaded already. */
    private static final class Hooks {
        /** The data that a guest has given a hidden class. The JDK's own field for that holds the guest class. */
        private static final ClassValue<AtomicReference<@Nullable Object>> CLASS_DATA = new ClassValue<>() {
            @Override
            protected AtomicReference<@Nullable Object> computeValue(Class<?> type) {
                return new AtomicReference<>();
            }
        };

        private Hooks() {}

        static void install() {
            Definitions.prepare();
            GuestLoaders.shellsOf(Loaders.builtInApplicationLoader());
            Patches.install(List.of(
                    Patch.before(LOADER, "loadClass(Ljava/lang/String;)", Hooks::loadClass),
                    Patch.insteadOfCalls(LOADER, "defineClass1(", Hooks::defineFromArray),
                    Patch.insteadOfCalls(LOADER, "defineClass2(", Hooks::defineFromBuffer),
                    Patch.insteadOfCalls(
                            "java.lang.invoke.MethodHandles$Lookup$ClassDefiner",
                            "defineClass(Ljava/lang/ClassLoader;",
                            Hooks::defineThroughLookup),
                    Patch.after("java.lang.Class", "getClassData(", Hooks::classData)));
        }

        private static void loadClass(Invocation call) {
            if (GuestLoaders.shellsOf((ClassLoader) call.receiver()) != null) {
                Class<?> unseen = Introductions.answer((String) call.argument(0));
                if (unseen != null) {
                    call.returns(unseen);
                }
            }
        }

        private static void defineFromArray(Invocation call) throws Throwable {
            define(call, (byte[]) call.argument(2), integer(call, 3), integer(call, 4));
        }

        private static void defineFromBuffer(Invocation call) throws Throwable {
            byte[] bytes = new byte[integer(call, 4)];
            ((ByteBuffer) Objects.requireNonNull(call.argument(2))).get(integer(call, 3), bytes);
            define(call, bytes, 0, bytes.length);
        }

        private static void define(Invocation call, byte @Nullable [] array, int offset, int length) throws Throwable {
            var loader = (ClassLoader) call.argument(0);
            var name = (String) call.argument(1);
            var domain = (ProtectionDomain) call.argument(5);
            var source = (String) call.argument(6);
            Shells shells = GuestLoaders.shellsOf(loader);
            // The JVM has its own errors for a range that is none.
            if (shells == null
                    || array == null
                    || (offset | length | (array.length - length - offset)) < 0
                    || shells.isDefining(array)) {
                call.returns(Definitions.inLoader(loader, name, array, offset, length, domain, source));
                return;
            }
            byte[] bytes = Arrays.copyOfRange(array, offset, offset + length);
            GuestClass guest = shells.define(
                    Shells.parse(bytes, name == null ? null : name.replace('.', '/')),
                    shell -> Definitions.inLoader(loader, name, shell, 0, shell.length, domain, source));
            call.returns(guest.type());
        }

        private static void defineThroughLookup(Invocation call) {
            var loader = (ClassLoader) call.argument(0);
            var beside = (Class<?>) Objects.requireNonNull(call.argument(1));
            var name = (String) Objects.requireNonNull(call.argument(2));
            var bytes = (byte[]) Objects.requireNonNull(call.argument(3));
            var domain = (ProtectionDomain) call.argument(4);
            boolean initialises = Boolean.TRUE.equals(call.argument(5));
            int flags = integer(call, 6);
            Object data = call.argument(7);
            Shells shells = GuestLoaders.shellsOf(loader);
            if (shells == null || (Definitions.isHidden(flags) && isGenerated(name))) {
                call.returns(Definitions.beside(beside, name, bytes, domain, initialises, flags, data));
                return;
            }
            // The initialiser must wait until the class is known to be a guest.
            GuestClass guest = shells.define(
                    Shells.parse(bytes, null),
                    shell -> Definitions.beside(beside, name, shell, domain, false, flags, null));
            if (data != null) {
                CLASS_DATA.get(guest.type()).set(data);
            }
            guest.link();
            if (initialises) {
                guest.initialise();
            }
            call.returns(guest.type());
        }

        private static boolean isGenerated(String name) {
            for (String mark : GENERATED) {
                if (name.replace('.', '/').contains(mark)) {
                    return true;
                }
            }
            return false;
        }

        private static void classData(Invocation call) {
            if (call.result() instanceof GuestClass guest) {
                call.returns(CLASS_DATA.get(guest.type()).get());
            }
        }

        private static int integer(Invocation call, int index) {
            return (Integer) Objects.requireNonNull(call.argument(index));
        }
    }
}
