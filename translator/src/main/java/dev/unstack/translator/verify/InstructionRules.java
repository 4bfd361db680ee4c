package dev.unstack.translator.verify;

import static dev.unstack.translator.verify.VerificationType.INT;
import static dev.unstack.translator.verify.VerificationType.NULL;
import static dev.unstack.translator.verify.VerificationType.OBJECT;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.CALOAD;
import static org.objectweb.asm.Opcodes.CASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.FALOAD;
import static org.objectweb.asm.Opcodes.FASTORE;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FRETURN;
import static org.objectweb.asm.Opcodes.FSTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.unstack.translator.classfile.Bytecode;
import dev.unstack.translator.classfile.ConstantPool;
import dev.unstack.translator.classfile.Descriptors;
import dev.unstack.translator.classfile.MethodInfo;
import dev.unstack.translator.verify.VerificationType.Kind;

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
            case ISTORE, LSTORE, FSTORE, DSTORE ->
                frame.store(code.localSlot(offset), pop(StackEffects.typeOf(operation, ISTORE)));
            case ASTORE -> storeReference(code.localSlot(offset));
            case IINC -> load(offset, 'I');
            case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD ->
                loadElement(StackEffects.typeOf(operation, IALOAD));
            case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE ->
                storeElement(StackEffects.typeOf(operation, IASTORE));
            case ARRAYLENGTH -> arrayLength();
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN ->
                returnValue(pop(StackEffects.typeOf(operation, IRETURN)));
            case RETURN -> returnNothing();
            case ATHROW -> frame.pop(VerificationType.THROWABLE);
            case JSR -> frame.push(VerificationType.returnAddress(code.branchTarget(offset)));
            case RET -> returnFromSubroutine(code.localSlot(offset));
            case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> members.accessField(operation, code.poolIndex(offset));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC ->
                members.invoke(operation, code.poolIndex(offset));
            case NEW -> allocate(offset);
            case NEWARRAY ->
                allocateArray(1, VerificationType.reference("[" + "ZCFDBSIJ".charAt(code.u1(offset + 1) - T_BOOLEAN)));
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
        char found = array.isArrayOfReferences()
                ? 'A'
                : array.isArray() ? array.name().charAt(1) : 'V';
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
