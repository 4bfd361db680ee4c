package dev.unstack.translator.classfile;

import static dev.unstack.translator.classfile.VerificationType.INT;
import static dev.unstack.translator.classfile.VerificationType.NULL;
import static dev.unstack.translator.classfile.VerificationType.OBJECT;
import static org.objectweb.asm.Opcodes.*;

import dev.unstack.translator.classfile.VerificationType.Kind;

/**
 * The type rule of each instruction (JVMS 4.10.1.9): what it needs of a frame, and what it leaves there. Where control
 * goes next is the business of {@link TypeChecker} and {@link TypeInference}, which share these rules.
 */
final class InstructionRules {
    private static final String BAD_LOCAL = "Bad local variable type";

    private final MethodInfo method;
    private final Bytecode code;
    private final ConstantPool pool;
    private final TypeFrame frame;
    private final MemberRules members;

    InstructionRules(MethodInfo method, TypeFrame frame, MemberRules members) {
        this.method = method;
        this.code = method.requireCode();
        this.pool = method.owner().pool();
        this.frame = frame;
        this.members = members;
    }

    void execute(int offset) {
        int operation = code.operation(offset);
        switch (operation) {
            case ACONST_NULL -> frame.push(NULL);
            case LDC -> frame.push(VerificationType.of(pool.typeOfConstant(code.poolIndex(offset)), 0));
            case ILOAD, LLOAD, FLOAD, DLOAD, ALOAD -> frame.push(load(offset, StackEffects.typeOf(operation, ILOAD)));
            case ISTORE, LSTORE, FSTORE, DSTORE -> frame.store(code.localSlot(offset), pop(StackEffects.typeOf(operation, ISTORE)));
            case ASTORE -> storeReference(code.localSlot(offset));
            case IINC -> load(offset, 'I');
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> loadElement(StackEffects.typeOf(operation, IALOAD));
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> storeElement(StackEffects.typeOf(operation, IASTORE));
            case ARRAYLENGTH -> arrayLength();
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN -> returnValue(pop(StackEffects.typeOf(operation, IRETURN)));
            case RETURN -> returnNothing();
            case ATHROW -> frame.pop(VerificationType.THROWABLE);
            case JSR -> frame.push(VerificationType.returnAddress(code.branchTarget(offset)));
            case RET -> returnFromSubroutine(code.localSlot(offset));
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> members.accessField(operation, code.poolIndex(offset));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC -> members.invoke(operation, code.poolIndex(offset));
            case NEW -> allocate(offset);
            case NEWARRAY -> allocateArray(1, VerificationType.reference("[" + "ZCFDBSIJ".charAt(code.u1(offset + 1) - T_BOOLEAN)));
            case ANEWARRAY -> allocateArray(1, namedType(offset).arrayOf());
            case MULTIANEWARRAY -> allocateArray(code.u1(offset + 3), namedType(offset));
            case CHECKCAST -> {
                frame.pop(OBJECT);
                frame.push(namedType(offset));
            }
            default -> executeByTable(operation);
        }
    }

    private void executeByTable(int operation) {
        String signature = StackEffects.signature(operation);
        if (signature == null) {
            frame.shuffle(StackEffects.shuffle(operation));
            return;
        }
        int result = signature.length() - 1;
        for (int i = result - 1; i >= 0; i--) {
            pop(signature.charAt(i));
        }
        if (signature.charAt(result) != 'V') {
            frame.push(VerificationType.of(signature, result));
        }
    }

    private VerificationType pop(char type) {
        return type == 'A' ? frame.popReference() : frame.pop(typeOf(type));
    }

    private static VerificationType typeOf(char type) {
        return switch (type) {
            case 'J' -> VerificationType.LONG;
            case 'F' -> VerificationType.FLOAT;
            case 'D' -> VerificationType.DOUBLE;
            case 'A', 'O' -> OBJECT;
            default -> INT;
        };
    }

    private VerificationType load(int offset, char type) {
        VerificationType found = frame.load(code.localSlot(offset));
        if (type == 'A' ? !found.isReference() : !found.equals(typeOf(type))) {
            throw TypeFault.mismatch(BAD_LOCAL, type == 'A' ? "a reference" : typeOf(type), found);
        }
        return found;
    }

    private void storeReference(int slot) {
        VerificationType found = frame.pop();
        if (!found.isReference() && found.kind() != Kind.RETURN_ADDRESS) {
            throw TypeFrame.badOperand("a reference", found);
        }
        frame.store(slot, found);
    }

    private void returnFromSubroutine(int slot) {
        VerificationType found = frame.load(slot);
        if (found.kind() != Kind.RETURN_ADDRESS) {
            throw TypeFault.mismatch(BAD_LOCAL, "a return address", found);
        }
    }

    private void loadElement(char element) {
        frame.pop(INT);
        VerificationType array = popArray(element);
        if (array.equals(NULL)) {
            frame.push(element == 'A' ? NULL : typeOf(element));
        } else {
            frame.push(array.component());
        }
    }

    private void storeElement(char element) {
        frame.pop(typeOf(element));
        frame.pop(INT);
        popArray(element);
    }

    /** The byte instructions also serve arrays of boolean. */
    private VerificationType popArray(char element) {
        VerificationType array = frame.pop();
        char found = array.isArrayOfReferences() ? 'A' : array.isArray() ? array.name().charAt(1) : 'V';
        if (!array.equals(NULL) && found != element && !(found == 'Z' && element == 'B')) {
            throw TypeFrame.badOperand(element == 'A' ? "an array of references" : "[" + element, array);
        }
        return array;
    }

    private void arrayLength() {
        VerificationType array = frame.pop();
        if (!array.equals(NULL) && !array.isArray()) {
            throw TypeFrame.badOperand("an array", array);
        }
        frame.push(INT);
    }

    private void returnValue(VerificationType found) {
        int result = Descriptors.startOfResult(method.descriptor());
        if (method.descriptor().charAt(result) == 'V') {
            throw TypeFault.mismatch("Bad return type", "void", found);
        }
        frame.require(VerificationType.of(method.descriptor(), result), found);
    }

    private void returnNothing() {
        int result = Descriptors.startOfResult(method.descriptor());
        if (method.descriptor().charAt(result) != 'V') {
            throw TypeFault.mismatch("Bad return type", VerificationType.of(method.descriptor(), result), "void");
        }
        TypeFault.require(
                !frame.thisIsUninitialised() || !method.isConstructor(),
                "Constructor must call super() or this() before return");
    }

    private void allocate(int offset) {
        var object = VerificationType.uninitialised(pool.className(code.poolIndex(offset)), offset);
        // An object left over from an earlier round of a loop must not be taken for this one.
        frame.replace(object, VerificationType.TOP);
        frame.push(object);
    }

    private void allocateArray(int dimensions, VerificationType array) {
        for (int i = 0; i < dimensions; i++) {
            frame.pop(INT);
        }
        frame.push(array);
    }

    private VerificationType namedType(int offset) {
        return VerificationType.reference(pool.className(code.poolIndex(offset)));
    }
}
