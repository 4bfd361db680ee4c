package dev.unstack.regvm.runtime;

import dev.unstack.regvm.host.Privileged;
import dev.unstack.translator.classfile.BadInputException;

/** Does what the {@code java} launcher does: finds {@code main}, initialises its class and calls it. */
record Launch(VirtualMachine vm, String className, String[] arguments) implements Runnable {
    private static final String DESCRIPTOR = "([Ljava/lang/String;)V";

    @Override
    public void run() {
        GuestClass mainClass = vm.load(className);
        GuestMethod main = findMain(mainClass);
        mainClass.initialise();
        Frame frame = main.newEntryFrame();
        frame.references[0] = arguments;
        try {
            Interpreter.run(main, frame);
        } catch (Throwable e) {
            throw Privileged.rethrow(e);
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
        throw new BadInputException("class " + className + " has no method public static void main(String[])");
    }
}
