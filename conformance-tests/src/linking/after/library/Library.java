package library;

/** The library as its clients find it when they run. */
public class Library {
    public static class Above {
        public Above() {}
        public Above(int notInherited) {}
        public String movedUp() { return "above"; }
    }

    public static class Members extends Above {
        public static long retypedField;
        public int madeInstanceField;
        private static int madePrivateField;
        public static final int madeFinalStatic = Integer.parseInt("1");
        public static int madeStaticField;
        public final int madeFinalField = Integer.parseInt("1");
        protected int madeProtectedField;

        public Members() {}
        private Members(long madePrivate) {}
        public static void madeStatic() {}
        private void madePrivate() {}
        void madePackagePrivate() {}
        protected void madeProtected() {}
        protected static void madeProtectedStatic() {}
        public void madeInstance() {}
    }

    public abstract static class MadeAbstract {}
    public static final class MadeFinal {}
    public static sealed class MadeSealed {}
    static final class Permitted extends MadeSealed {}
    public interface MadeInterface { void call(); static void staticCall() {} }
    public static class MadeClass { public void call() {} }
    public static class MethodMadeFinal { public final void call() {} }
    public abstract static class MethodMadeAbstract { public abstract void call(); }
    public static class NoLongerRunnable { public void run() {} }
    public static class NoLongerADate {}
    public interface Growing { void added(); }
    public interface Left { default String side() { return "left"; } }
    public interface Right { default String side() { return "right"; } }
    public interface Named { String name(); }
    public static class HidesName { String name() { return "package"; } }
    public static class Shadowed { String name() { return "base"; } public String callName() { return name(); } }
}
