package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Declarations.Field;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A method being generated: its locals, what is allowed at the current point, and the generators that fill it. */
final class Body {
    /** A local variable. Loop counters, locks and {@code this} are not assignable. */
    record Local(int slot, Type type, boolean assignable) {}

    /**
     * What surrounds the current point.
     *
     * @param repeats the most times that this point runs in one call
     * @param exits labels further on that code may jump to
     * @param stackIsEmpty false under pending operands, which a handler or a jump out would lose
     * @param mayReturn false where a monitor is held or the method has work left that others rely on
     * @param isCaught whether a handler of this method is near, so that exceptions cost little coverage
     */
    record Context(int repeats, ImmutableList<Label> exits, boolean stackIsEmpty, boolean mayReturn, boolean isCaught) {
        Context repeated(int times) {
            return new Context(repeats * times, exits, stackIsEmpty, mayReturn, isCaught);
        }

        Context withExit(Label exit) {
            return new Context(repeats, exits.newWith(exit), stackIsEmpty, mayReturn, isCaught);
        }

        Context caught() {
            return new Context(repeats, exits, stackIsEmpty, mayReturn, true);
        }

        Context sealed() {
            return new Context(repeats, Lists.immutable.empty(), stackIsEmpty, false, isCaught);
        }

        Context underOperands() {
            return new Context(repeats, Lists.immutable.empty(), false, false, isCaught);
        }
    }

    private static final int COST_LIMIT = 1500;
    private static final int GOTO_W = 200;
    private static final int JSR_W = 201;
    private static final int LAST_NARROW_SLOT = 255;

    final Choices choices;
    final Declarations program;
    final ClassBuilder owner;
    final Emitter code;
    final Type resultType;
    final Expressions expressions = new Expressions(this);
    final References references = new References(this);
    final Conditions conditions = new Conditions(this);
    final Places places = new Places(this);
    final Calls calls = new Calls(this);
    final Statements statements = new Statements(this);
    final Observations observations = new Observations(this);

    private final MutableList<Local> locals = Lists.mutable.empty();
    private Context context = new Context(1, Lists.immutable.empty(), true, true, false);
    private int nextSlot;
    private int cost;
    private int line;
    private @Nullable Type kernelType;
    private boolean isHot;

    Body(
            Choices choices,
            Declarations program,
            ClassBuilder owner,
            MethodVisitor method,
            Type resultType,
            int firstLine) {
        this.choices = choices;
        this.program = program;
        this.owner = owner;
        this.code = new Emitter(method, program.isLikeJavac());
        this.resultType = resultType;
        this.line = firstLine;
    }

    boolean has(Feature feature) {
        return program.has(feature);
    }

    boolean isLikeJavac() {
        return program.isLikeJavac();
    }

    /** From here on the method only computes, mostly in one type. See {@link Kernels}. */
    void becomeKernel(Type type, boolean hot) {
        kernelType = type;
        isHot = hot;
        forbidReturn();
    }

    boolean isKernel() {
        return kernelType != null;
    }

    /** Whether the method runs so often that it must neither log nor throw. */
    boolean isHot() {
        return isHot;
    }

    /** A type to compute in. */
    Type numericType() {
        return kernelType != null && choices.percent(85) ? kernelType : choices.among(program.numericTypes());
    }

    /** The locals but for the checksums, whose values are too random to meet any special case. */
    MutableList<Local> variables() {
        return locals.reject(observations::isChecksum);
    }

    void forbidReturn() {
        context = context.sealed();
    }

    void callSuperConstructor() {
        code.load(0, owner.type());
        code.invokespecial(Names.superclassOf(owner.type()).getInternalName(), "<init>", "()V", false);
    }

    /** In a constructor, sets a field from the parameter in a slot. */
    void initialise(Field field, int slot) {
        code.load(0, owner.type());
        code.load(slot, field.type());
        places.access(Opcodes.PUTFIELD, field);
    }

    Context context() {
        return context;
    }

    /** Generates code in another context. The locals that it declares end with it, and their slots are used again. */
    void within(Context inner, Runnable generator) {
        Context outer = context;
        int outerLocals = locals.size();
        int outerSlot = nextSlot;
        context = inner;
        generator.run();
        context = outer;
        locals.subList(outerLocals, locals.size()).clear();
        nextSlot = outerSlot;
    }

    MutableList<Local> locals() {
        return locals;
    }

    /** Takes slots for a value that other generators must not see. */
    int reserve(Type type) {
        nextSlot += type.getSize();
        return nextSlot - type.getSize();
    }

    void skipToWideSlots() {
        nextSlot = LAST_NARROW_SLOT - 1;
    }

    /** Brings into scope a local that already has its value: a parameter. */
    Local declare(Type type, boolean assignable) {
        Local local = new Local(reserve(type), type, assignable);
        locals.add(local);
        return local;
    }

    /** Pops the top of the stack into a new local. */
    Local define(Type type, boolean assignable) {
        Local local = declare(type, assignable);
        store(local);
        return local;
    }

    void load(Local local) {
        code.load(local.slot(), local.type());
    }

    void store(Local local) {
        code.store(local.slot(), local.type());
    }

    void jump(Label target) {
        code.jump(has(Feature.WIDE_FORMS) && choices.percent(50) ? GOTO_W : Opcodes.GOTO, target);
    }

    void jumpToSubroutine(Label target) {
        code.jump(choices.percent(20) ? JSR_W : Opcodes.JSR, target);
    }

    Label here() {
        Label label = new Label();
        code.mark(label);
        return label;
    }

    void startLine() {
        code.visitLineNumber(line++, here());
    }

    /** Whether to leave out the check that keeps an operation from throwing. */
    boolean takesRisk() {
        return choices.percent(context.isCaught() ? 40 : isKernel() ? 0 : 4);
    }

    boolean canAfford(int work) {
        return cost + work * context.repeats() <= COST_LIMIT;
    }

    void spend(int work) {
        cost += work * context.repeats();
    }

    int cost() {
        return cost;
    }

    /** Ends the method with its result on the stack. */
    void finish() {
        code.areturn(resultType);
        code.visitMaxs(0, 0);
        code.visitEnd();
    }
}
