import java.io.InputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;

/** Each byte of a class is damaged in turn. The class is then defined or refused, as on java. */
public class DamagedClassesAreRefused extends ClassLoader {
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.METHOD, ElementType.PARAMETER, ElementType.TYPE_USE})
    @interface Mark {
        String[] value() default {"x"};
    }

    @Mark("a")
    record Sample(List<@Mark String> parts) {
        static final long LIMIT = 5;

        @Mark({"b", "c"})
        int size(@Mark int more) throws Exception {
            return more;
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (String name : List.of("Sample", "Mark")) {
            try (InputStream in = getSystemResourceAsStream("DamagedClassesAreRefused$" + name + ".class")) {
                byte[] bytes = in.readAllBytes();
                StringBuilder fates = new StringBuilder();
                for (int i = 0; i < bytes.length; i++) {
                    fates.append(isDefined(bytes, i) ? '+' : '-');
                }
                System.out.println(fates);
            }
        }
    }

    private static boolean isDefined(byte[] whole, int place) {
        byte[] damaged = whole.clone();
        damaged[place] ^= 6;
        try {
            new DamagedClassesAreRefused().defineClass(null, damaged, 0, damaged.length);
            return true;
        } catch (LinkageError | SecurityException refused) {
            return false;
        }
    }
}
