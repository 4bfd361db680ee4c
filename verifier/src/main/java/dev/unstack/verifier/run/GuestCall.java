package dev.unstack.verifier.run;

import dev.unstack.regvm.execute.Frame;
import dev.unstack.regvm.execute.Halt;
import dev.unstack.regvm.execute.Interpreter;
import dev.unstack.regvm.host.VirtualMachine;
import dev.unstack.regvm.link.GuestClass;
import dev.unstack.regvm.link.GuestMethod;
import dev.unstack.verifier.bytecode.MethodId;
import java.lang.reflect.InvocationTargetException;
import org.objectweb.asm.Type;

/** Calls a static method of a guest, from its VM's main thread. */
final class GuestCall {
    private GuestCall() {}

    static Outcome make(VirtualMachine vm, Entry.Call call) {
        try {
            GuestClass owner = vm.load(call.className());
            owner.initialise();
            boolean isBare = call.arguments().isEmpty()
                    && Type.getReturnType(call.method().descriptor()).getSort() == Type.OBJECT;
            return Outcome.returned(isBare ? interpret(owner, call.method()) : call.reflectOn(owner.type()));
        } catch (Halt ended) {
            throw ended;
        } catch (InvocationTargetException e) {
            return Outcome.threw(e.getTargetException());
        } catch (Throwable thrown) {
            return Outcome.threw(thrown);
        }
    }

    /** Reflection would link the shell's trampoline first, which takes longer than a generated program runs. */
    private static Object interpret(GuestClass owner, MethodId id) throws Throwable {
        for (GuestMethod method : owner.methods()) {
            if (method.name().equals(id.name()) && method.descriptor().equals(id.descriptor())) {
                Frame frame = Interpreter.newEntryFrame(method);
                Interpreter.run(method, frame);
                return frame.references[0];
            }
        }
        throw new NoSuchMethodException(id.toString());
    }
}
