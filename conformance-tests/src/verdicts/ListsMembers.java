// agree: once all are given
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;

/** HotSpot lists methods in the order in which their names lie in memory. */
public class ListsMembers {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Marked {
        int zeta() default 1;

        int name() default 2;

        int frame() default 3;
    }

    @Marked
    static class Bean {
        Bean() {}

        Bean(int size) {}

        public void run() {}

        public void omega() {}

        public void close() {}

        public void lower() {}

        public void alpha() {}

        public void decode() {}
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println(Arrays.toString(Bean.class.getDeclaredMethods()));
        System.out.println(Arrays.toString(Bean.class.getMethods()));
        System.out.println(Arrays.toString(Bean.class.getDeclaredConstructors()));
        System.out.println(Bean.class.getAnnotation(Marked.class));
        System.out.println(System.getProperty("flavour"));
    }
}
