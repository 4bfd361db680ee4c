package dev.unstack.translator.verify;

import static dev.unstack.translator.verify.VerificationType.UNINITIALISED_THIS;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.Descriptors;
import dev.unstack.translator.classfile.FieldRef;
import dev.unstack.translator.classfile.MethodRef;
import java.util.List;

/** The type rules of field accesses and calls, with those for protected members (JVMS 4.10.1.8). */
final class MemberRules {
    private final ClassFile current;
    private final VerificationType currentType;
    private final TypeFrame frame;
    private final VerifierTypes types;
    private final Subtyping subtyping;

    MemberRules(ClassFile current, TypeFrame frame, VerifierTypes types, Subtyping subtyping) {
        this.current = current;
        this.currentType = VerificationType.reference(current.name());
        this.frame = frame;
        this.types = types;
        this.subtyping = subtyping;
    }

    void accessField(int operation, int index) {
        FieldRef field = current.pool().fieldRef(index);
        var type = VerificationType.of(field.descriptor(), 0);
        if (operation == PUTSTATIC || operation == PUTFIELD) {
            frame.pop(type);
        }
        if (operation == GETFIELD || operation == PUTFIELD) {
            VerificationType receiver = frame.pop();
            // A constructor may write its own class's fields before it calls super(), as inner classes do.
            if (operation == PUTFIELD && receiver.equals(UNINITIALISED_THIS) && declares(field)) {
                receiver = currentType;
            }
            frame.require(VerificationType.reference(field.owner()), receiver);
            checkProtected(field.owner(), field.name(), field.descriptor(), receiver);
        }
        if (operation == GETSTATIC || operation == GETFIELD) {
            frame.push(type);
        }
    }

    private boolean declares(FieldRef field) {
        return field.owner().equals(current.name()) && current.field(field.name(), field.descriptor()) != null;
    }

    void invoke(int operation, int index) {
        String descriptor = current.pool().descriptor(index);
        if (operation == INVOKESPECIAL) {
            checkSpecialTarget(current.pool().methodRef(index));
        }
        List<VerificationType> parameters = VerificationType.parametersOf(descriptor);
        for (int i = parameters.size() - 1; i >= 0; i--) {
            frame.pop(parameters.get(i));
        }
        if (operation != INVOKESTATIC && operation != INVOKEDYNAMIC) {
            popReceiver(operation, current.pool().methodRef(index));
        }
        int result = Descriptors.startOfResult(descriptor);
        if (descriptor.charAt(result) != 'V') {
            frame.push(VerificationType.of(descriptor, result));
        }
    }

    private void checkSpecialTarget(MethodRef target) {
        String owner = target.owner();
        if (target.isConstructor()
                || isThisOrSuper(owner)
                || current.interfaces().contains(owner)) {
            return;
        }
        if (!subtyping.isAssignable(currentType, VerificationType.reference(owner))) {
            throw TypeFault.mismatch("Bad invokespecial instruction", "a supertype of " + current, owner);
        }
        if (target.isInterface()) {
            throw TypeFault.mismatch("Bad invokespecial instruction", "a direct superinterface", owner);
        }
    }

    private void popReceiver(int operation, MethodRef target) {
        if (target.isConstructor()) {
            construct(target);
        } else if (operation == INVOKESPECIAL) {
            frame.pop(currentType);
        } else {
            VerificationType receiver = frame.pop(VerificationType.reference(target.owner()));
            // Arrays make clone() public.
            if (operation == INVOKEVIRTUAL
                    && !(receiver.isArray() && target.name().equals("clone"))) {
                checkProtected(target.owner(), target.name(), target.descriptor(), receiver);
            }
        }
    }

    private void construct(MethodRef constructor) {
        VerificationType object = frame.pop();
        String owner = constructor.owner();
        if (!object.isUninitialised()) {
            throw TypeFrame.badOperand("an uninitialised object", object);
        }
        if (object.equals(UNINITIALISED_THIS)) {
            if (!isThisOrSuper(owner)) {
                throw TypeFault.mismatch("Bad <init> method call", current + " or " + current.superName(), owner);
            }
            frame.replace(object, currentType);
            frame.markThisInitialised();
            return;
        }
        if (!object.name().equals(owner)) {
            throw TypeFault.mismatch("Call to wrong <init> method", object.name(), owner);
        }
        var initialised = VerificationType.reference(owner);
        checkProtected(owner, constructor.name(), constructor.descriptor(), initialised);
        frame.replace(object, initialised);
    }

    private boolean isThisOrSuper(String className) {
        return className.equals(current.name()) || className.equals(current.superName());
    }

    /** A protected member inherited from another package may be used only on objects of the current class. */
    private void checkProtected(String owner, String name, String descriptor, VerificationType receiver) {
        String superName = current.superName();
        if (receiver.equals(currentType)
                || superName == null
                || !subtyping.isSubclass(superName, owner)
                || !types.isProtectedInOtherPackage(owner, name, descriptor)) {
            return;
        }
        boolean passesAsInterface = current.isInterface() && receiver.equals(VerificationType.OBJECT);
        if (passesAsInterface || !subtyping.isAssignable(receiver, currentType)) {
            throw TypeFault.mismatch("Bad access to protected data", currentType, receiver);
        }
    }
}
