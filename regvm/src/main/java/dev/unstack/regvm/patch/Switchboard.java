package dev.unstack.regvm.patch;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V17;

import dev.unstack.regvm.unsafe.Handles;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import jdk.internal.access.SharedSecrets;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * A class that we add to {@code java.base}, since patched code cannot name a class of ours. It holds the hooks, the
 * patched class files and the instrumentation, for all copies of Unstack in the process.
 */
final class Switchboard {
    /** A package that programs cannot reach, but the JDK's code for starting an agent can. */
    private static final String PACKAGE = "jdk.internal.loader";

    private static final String NAME = PACKAGE + ".UnstackSwitchboard";
    static final String INTERNAL_NAME = NAME.replace('.', '/');
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final String HOOKS = "hooks";
    private static final String CLASS_FILES = "classFiles";
    private static final String INSTRUMENTATION = "instrumentation";

    private final Class<?> type;

    private Switchboard(Class<?> type) {
        this.type = type;
    }

    static Switchboard open(Instrumentation given) {
        Map<String, Set<Module>> exports = Map.of("jdk.internal.access", Set.of(Switchboard.class.getModule()));
        given.redefineModule(Object.class.getModule(), Set.of(), exports, Map.of(), Set.of(), Map.of());
        Switchboard switchboard = findOrDefine();
        switchboard.set(INSTRUMENTATION, given);
        return switchboard;
    }

    static Switchboard open() {
        if (!Object.class.getModule().isExported("jdk.internal.access", Switchboard.class.getModule())) {
            Handles.trustedLookup(); // making it exports the package
        }
        return findOrDefine();
    }

    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // copies of this class in other loaders take the same lock
    private static Switchboard findOrDefine() {
        synchronized (Instrumentation.class) {
            Class<?> existing = Class.forName(Object.class.getModule(), NAME);
            var switchboard = new Switchboard(
                    existing != null
                            ? existing
                            : SharedSecrets.getJavaLangAccess().defineClass(null, NAME, classFile(), null, null));
            switchboard.exportTo(Switchboard.class.getModule());
            if (existing == null) {
                switchboard.set(HOOKS, new Object[0]);
                switchboard.set(CLASS_FILES, new HashMap<Class<?>, byte[]>());
            }
            return switchboard;
        }
    }

    private static byte[] classFile() {
        var writer = new ClassWriter(0);
        writer.visit(V17, ACC_PUBLIC, INTERNAL_NAME, null, "java/lang/Object", null);
        writer.visitField(ACC_PUBLIC | ACC_STATIC | ACC_VOLATILE, HOOKS, "[" + OBJECT, null, null);
        writer.visitField(ACC_PUBLIC | ACC_STATIC, CLASS_FILES, OBJECT, null, null);
        writer.visitField(ACC_PUBLIC | ACC_STATIC, INSTRUMENTATION, OBJECT, null, null);
        String descriptor = "(Ljava/lang/String;Ljava/lang/instrument/Instrumentation;)V";
        MethodVisitor main = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "agentmain", descriptor, null, null);
        main.visitVarInsn(ALOAD, 1);
        main.visitFieldInsn(PUTSTATIC, INTERNAL_NAME, INSTRUMENTATION, OBJECT);
        main.visitInsn(RETURN);
        main.visitMaxs(1, 2);
        return writer.toByteArray();
    }

    void exportTo(Module module) {
        SharedSecrets.getJavaLangAccess().addExports(Object.class.getModule(), PACKAGE, module);
    }

    /** The present class file of each patched class. Its lock guards the hooks and the instrumentation too. */
    @SuppressWarnings("unchecked") // findOrDefine has put it there
    Map<Class<?>, byte[]> classFiles() {
        return (Map<Class<?>, byte[]>) get(CLASS_FILES);
    }

    /** Adds a hook, and returns its number. */
    int add(Patch.Hook hook) {
        // Loads now what a hook would otherwise load, perhaps from inside a class loader.
        new Invocation(new Object[0]).isAnswered();
        var hooks = (Object[]) get(HOOKS);
        Object[] more = Arrays.copyOf(hooks, hooks.length + 1);
        more[hooks.length] = new Patches.Entry(hook);
        set(HOOKS, more);
        return hooks.length;
    }

    /** Emits code that takes an invocation's values from the stack, and leaves whether the hook gave a result. */
    static void emitCall(MethodVisitor code, int hook) {
        code.visitFieldInsn(GETSTATIC, INTERNAL_NAME, HOOKS, "[" + OBJECT);
        code.visitIntInsn(SIPUSH, hook);
        code.visitInsn(AALOAD);
        code.visitInsn(SWAP);
        code.visitMethodInsn(INVOKEINTERFACE, "java/util/function/Predicate", "test", "(" + OBJECT + ")Z", true);
    }

    Instrumentation instrumentation() throws IOException {
        if (!(get(INSTRUMENTATION) instanceof Instrumentation)) {
            startAsAgent();
        }
        return (Instrumentation) get(INSTRUMENTATION);
    }

    /** Starts the added class as {@code java -jar} starts a Launcher-Agent-Class. That needs a manifest in a file. */
    private static void startAsAgent() throws IOException {
        File jar = newTemporaryFile();
        try {
            try (var zip = new ZipOutputStream(new FileOutputStream(jar))) {
                var manifest = new ZipEntry(JarFile.MANIFEST_NAME);
                // To take the present time would fix the default time zone, which the program may yet choose.
                manifest.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
                zip.putNextEntry(manifest);
                zip.write(("Launcher-Agent-Class: " + NAME + "\nCan-Redefine-Classes: true\n").getBytes(US_ASCII));
            }
            Class<?> starter = Class.forName("sun.instrument.InstrumentationImpl");
            SharedSecrets.getJavaLangAccess()
                    .addExports(starter.getModule(), starter.getPackageName(), Switchboard.class.getModule());
            starter.getMethod("loadAgent", String.class).invoke(null, jar.getPath());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Unstack cannot patch JDK " + Runtime.version(), e);
        } finally {
            jar.delete();
        }
    }

    /** Not by createTempFile, whose random numbers are slow to start, and whose folder a program may set to any. */
    private static File newTemporaryFile() throws IOException {
        File folder = new File("/tmp").canWrite() ? new File("/tmp") : new File(System.getProperty("java.io.tmpdir"));
        for (long number = System.nanoTime(); ; number++) {
            var file = new File(folder, "unstack-" + number + ".jar");
            if (file.createNewFile()) {
                return file;
            }
        }
    }

    private Object get(String field) {
        try {
            return type.getField(field).get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(NAME + " is of another version of Unstack", e);
        }
    }

    private void set(String field, @Nullable Object value) {
        try {
            type.getField(field).set(null, value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(NAME + " is of another version of Unstack", e);
        }
    }
}
