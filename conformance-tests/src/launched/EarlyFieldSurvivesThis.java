// JDK: from 25
// Rule (JDK 25): a field assigned before this(...) keeps its value, also when reflection or a constructor reference makes the object.
import java.util.function.*;
public class EarlyFieldSurvivesThis {
    static class Base {}
    static class Sub extends Base {
        int size;
        Sub() { size = 7; this(false); }
        Sub(boolean small) { if (small) size = 1; super(); }
    }
    public static void main(String[] args) {
        Supplier<Sub> make = Sub::new;
        System.out.println(new Sub().size + " " + make.get().size);
    }
}
