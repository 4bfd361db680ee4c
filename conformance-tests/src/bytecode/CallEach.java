import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;

/** Calls each case of a hand-written class twice, and prints what comes of it. */
public class CallEach {
    public static void main(String[] args) throws Exception {
        Method[] methods = Class.forName(args[0]).getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.getModifiers() == (Modifier.PUBLIC | Modifier.STATIC) && method.getParameterCount() == 0) {
                System.out.println(method.getName() + ": " + outcome(method) + ", then " + outcome(method));
            }
        }
    }

    static Object outcome(Method method) throws IllegalAccessException {
        try {
            return method.invoke(null);
        } catch (InvocationTargetException e) {
            // The wording of these is each JVM's own.
            boolean isWorded = e.getCause() instanceof VerifyError || e.getCause() instanceof IllegalMonitorStateException;
            return isWorded ? e.getCause().getClass() : e.getCause().toString().replaceAll("@\\w+", "");
        }
    }

    /** Makes the order of values on the stack visible. */
    public static long digits(int a, int b, int c, int d, int e, int f) {
        return Long.parseLong("" + a + b + c + d + e + f);
    }

    public static void log(Object value) {
        System.out.println(value);
    }
}
