import library.Library.*;
import library.MadePackagePrivate;

/** Meets each change of the library twice, since a failed link must fail again, and only where it is executed. */
public class Client {
    static class ExtendsRemoved extends RemovedBase {}
    static class ExtendsFinal extends MadeFinal {}
    static class ExtendsSealed extends MadeSealed {}
    static class ExtendsInterface extends MadeInterface {}
    static class ExtendsHidden extends MadePackagePrivate {}
    static class ImplementsClass implements MadeClass { public void call() {} }
    static class OverridesFinal extends MethodMadeFinal { public void call() {} }
    static class InheritsAbstract extends MethodMadeAbstract { void callSuper() { super.call(); } }
    static class Outgrown implements Growing {}
    static class Torn implements Left, Right {}
    static class InheritsHidden extends HidesName implements Named {}
    static class DoesNotOverride extends Shadowed { public String name() { return "client"; } }
    static class Subclass extends Members { void call() { madeProtected(); madeProtectedStatic(); madeProtectedField++; } }
    static class Unverifiable { static { System.out.print("initialised "); } static java.util.Date date() { return new NoLongerADate(); } }
    static class CatchesRemoved { static void call() { try { System.out.print("ran "); } catch (RemovedException e) { } } }
    static class MentionsRemoved { static Removed field; static Removed call(Removed unused) { return unused; } }

    interface Action {
        void run() throws Exception;
    }

    static int effect() {
        System.out.print("effect ");
        return 1;
    }

    static void attempt(Action action) throws Exception {
        for (int i = 0; i < 2; i++) {
            try {
                action.run();
                System.out.println("linked");
            } catch (VerifyError e) {
                System.out.println(e.getClass());
            } catch (LinkageError e) {
                System.out.println(e + " caused by " + e.getCause());
            }
        }
    }

    static void members(Members members, Members none) throws Exception {
        attempt(() -> Members.removedField = effect());
        attempt(() -> Members.retypedField++);
        attempt(() -> Members.madeInstanceField++);
        attempt(() -> Members.madePrivateField++);
        attempt(() -> Members.madeFinalStatic = effect());
        attempt(() -> members.madeStaticField++);
        attempt(() -> members.madeFinalField++);
        attempt(() -> none.madeProtectedField++);
        attempt(() -> new Members(effect()));
        attempt(() -> new Members(1L));
        attempt(() -> none.removed());
        attempt(() -> members.madeStatic());
        attempt(() -> members.madePrivate());
        attempt(() -> members.madePackagePrivate());
        attempt(() -> members.madeProtected());
        attempt(() -> Members.madeProtectedStatic());
        attempt(() -> Members.madeInstance());
        attempt(() -> System.out.print(members.movedUp()));
        attempt(() -> new Subclass().call());
        attempt(() -> { Runnable reference = members::removed; });
        attempt(() -> { Runnable reference = members::madePrivate; });
    }

    static void classes(Object object, Object none) throws Exception {
        attempt(() -> new Removed());
        attempt(() -> Removed.field++);
        attempt(() -> Removed.call());
        attempt(() -> { Object unused = Removed.class; });
        attempt(() -> { Object unused = new Removed[effect()]; });
        attempt(() -> { Object unused = new Removed[1][1]; });
        attempt(() -> { boolean unused = object instanceof Removed; });
        attempt(() -> { boolean unused = none instanceof Removed; });
        attempt(() -> { Object unused = (Removed) none; });
        attempt(() -> { if (none != null) new Removed(); });
        attempt(() -> MentionsRemoved.field = MentionsRemoved.call(null));
        attempt(() -> CatchesRemoved.call());
        attempt(() -> MadePackagePrivate.call());
        attempt(() -> { Object unused = new MadePackagePrivate[0]; });
        attempt(() -> new MadeAbstract());
        attempt(() -> new MadeInterface());
        attempt(() -> MadeInterface.staticCall());
        attempt(() -> ((MadeInterface) none).call());
        attempt(() -> ((MadeClass) none).call());
        attempt(() -> Unverifiable.date());
        attempt(() -> Unverifiable.class.getDeclaredMethods());
    }

    static void hierarchies() throws Exception {
        attempt(() -> new ExtendsRemoved());
        attempt(() -> new ExtendsFinal());
        attempt(() -> new ExtendsSealed());
        attempt(() -> new ExtendsInterface());
        attempt(() -> new ExtendsHidden());
        attempt(() -> new ImplementsClass());
        attempt(() -> new OverridesFinal());
        attempt(() -> new InheritsAbstract().call());
        attempt(() -> ((MethodMadeAbstract) new InheritsAbstract()).call());
        attempt(() -> new InheritsAbstract().callSuper());
        attempt(() -> new Outgrown().added());
        attempt(() -> ((Growing) new Outgrown()).added());
        attempt(() -> new Torn().side());
        attempt(() -> ((Left) new Torn()).side());
        attempt(() -> ((Named) new InheritsHidden()).name());
        attempt(() -> System.out.print(new DoesNotOverride().callName()));
        attempt(() -> { Runnable runnable = new NoLongerRunnable(); runnable.run(); });
    }

    public static void main(String[] args) throws Exception {
        members(new Members(), null);
        classes("", null);
        hierarchies();
    }
}
