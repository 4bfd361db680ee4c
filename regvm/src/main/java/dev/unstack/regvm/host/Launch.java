package dev.unstack.regvm.host;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.regvm.link.MemberLookup;
import dev.unstack.regvm.unsafe.Throwables;
import dev.unstack.translator.classfile.BadInputException;
import dev.unstack.translator.classfile.MethodInfo;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.List;

/** Does what the {@code java} launcher does: finds {@code main}, initialises its class and calls it. */
record Launch(VirtualMachine vm, String className, String[] arguments) implements Runnable {
    /** From this JDK, {@code main} need be neither public nor static, nor take arguments (JLS 12.1.4). */
    private static final int FIRST_WITH_INSTANCE_MAIN = 25;

    private static final String DESCRIPTOR = "([Ljava/lang/String;)V";

    @Override
    public void run() {
        String systemLoader = vm.options().launch().systemLoader();
        if (systemLoader != null) {
            installSystemLoader(systemLoader);
        }
        GuestClass mainClass = vm.load(className);
        String mainModule = vm.options().launch().modules().mainModule();
        if (mainModule != null
                && !mainModule.equals(mainClass.type().getModule().getName())) {
            throw new BadInputException("class " + className + " is not in module " + mainModule);
        }
        GuestMethod main = findMain(mainClass);
        mainClass.initialise();
        Object receiver = main.isStatic() ? null : instantiate(mainClass);
        Frame frame = Interpreter.newEntryFrame(main);
        frame.references[0] = receiver;
        frame.references[receiver == null ? 0 : 1] = arguments;
        try {
            Interpreter.run(main, frame);
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    /** As {@link ClassLoader#getSystemClassLoader} specifies. */
    private void installSystemLoader(String name) {
        String property = "java.system.class.loader";
        if (vm.options().ownsProcess()) {
            System.setProperty(property, name);
        }
        try {
            GuestClass guest = vm.load(name);
            guest.link();
            ClassLoader loader = guest.type()
                    .asSubclass(ClassLoader.class)
                    .getConstructor(ClassLoader.class)
                    .newInstance(vm.loader());
            vm.replaceSystemLoader(loader);
            Thread.currentThread().setContextClassLoader(loader);
        } catch (InvocationTargetException e) {
            throw new BadInputException("-D" + property + "=" + name + ": its constructor threw " + e.getCause(), e);
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw new BadInputException(
                    "-D" + property + "=" + name + ": expected a public class loader with a public constructor that"
                            + " takes its parent: " + e,
                    e);
        }
    }

    private GuestMethod findMain(GuestClass mainClass) {
        try {
            mainClass.link();
        } catch (LinkageError e) {
            throw new BadInputException("cannot link class " + className + ": " + e);
        }
        if (MemberLookup.inSuperclasses(mainClass, "main", DESCRIPTOR) instanceof GuestMethod main
                && main.isPublic()
                && main.isStatic()
                && main.hasCode()) {
            return main;
        }
        for (String descriptor : Runtime.version().feature() >= FIRST_WITH_INSTANCE_MAIN
                ? List.of(DESCRIPTOR, "()V")
                : List.<String>of()) {
            if (MemberLookup.method(mainClass, "main", descriptor) instanceof GuestMethod main
                    && !main.isPrivate()
                    && main.hasCode()) {
                requireInstantiable(mainClass, main);
                return main;
            }
        }
        throw new BadInputException("class " + className + " has no method public static void main(String[])");
    }

    private static Object instantiate(GuestClass mainClass) {
        try {
            return mainClass
                    .lookup()
                    .findConstructor(mainClass.type(), MethodType.methodType(void.class))
                    .invoke();
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }

    private void requireInstantiable(GuestClass mainClass, GuestMethod main) {
        GuestMethod constructor = mainClass.declaredMethod(MethodInfo.CONSTRUCTOR, "()V");
        if (!main.isStatic()
                && (constructor == null
                        || constructor.isPrivate()
                        || mainClass.file().isAbstract())) {
            throw new BadInputException(
                    "class " + className + " has an instance method main, but cannot be made without arguments");
        }
    }
}
