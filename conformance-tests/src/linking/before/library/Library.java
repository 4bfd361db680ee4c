package library;

/** The library as its clients were compiled against it. */
public class Library {
    public static class Members {
        public static int removedField, retypedField, madeInstanceField, madePrivateField, madeFinalStatic;
        public int madeStaticField, madeFinalField, madeProtectedField;

        public Members() {}
        public Members(int removed) {}
        public Members(long madePrivate) {}
        public void removed() {}
        public void madeStatic() {}
        public void madePrivate() {}
        public void madePackagePrivate() {}
        public void madeProtected() {}
        public static void madeProtectedStatic() {}
        public static void madeInstance() {}
        public String movedUp() { return "below"; }
    }

    public static class Removed { public static int field; public static void call() {} }
    public static class RemovedBase {}
    public static class RemovedException extends RuntimeException {}
    public static class MadeAbstract {}
    public static class MadeFinal {}
    public static class MadeSealed {}
    public static class MadeInterface { public void call() {} public static void staticCall() {} }
    public interface MadeClass { void call(); }
    public static class MethodMadeFinal { public void call() {} }
    public static class MethodMadeAbstract { public void call() {} }
    public static class NoLongerRunnable implements Runnable { public void run() {} }
    public static class NoLongerADate extends java.util.Date {}
    public interface Growing { default void added() {} }
    public interface Left { default String side() { return "left"; } }
    public interface Right {}
    public interface Named { String name(); }
    public static class HidesName { public String name() { return "public"; } }
    public static class Shadowed { public String name() { return "base"; } public String callName() { return name(); } }
}
