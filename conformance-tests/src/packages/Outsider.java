import java.lang.reflect.Method;
import library.Base;

// Its constructor and its bridge methods pass on values of a class that it has no right to name.
public class Outsider extends Base {
    public Outsider() {
        super(first());
    }

    @Override
    public Outsider self() {
        return this;
    }

    @Override
    public Outsider[] all() {
        return new Outsider[] {this, this};
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        Outsider outsider = Outsider.class.getConstructor().newInstance();
        int total = 0;
        for (int i = 0; i < 100; i++) {
            total += count(outsider) + count(first());
        }
        for (Method method : Outsider.class.getDeclaredMethods()) {
            total += method.isBridge() && method.invoke(outsider) != null ? 1 : 0;
        }
        System.out.println(total);
    }
}
