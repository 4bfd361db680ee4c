import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.*;
import java.util.function.IntSupplier;

/** Signature-polymorphic calls: method handles, variable handles and call sites. */
public class HandlesReachGuestMembers {
    static class Base {
        String name() { return "base"; }
    }

    static class Cell extends Base {
        static long total;
        int value;

        Cell(int value) { this.value = value; }

        @Override
        String name() { return "cell"; }

        static MethodHandle superName() throws Exception {
            return MethodHandles.lookup().findSpecial(Base.class, "name", methodType(String.class), Cell.class);
        }
    }

    static double mix(byte a, char b, short c, boolean d, long e, float f, double g) {
        return a + b + c + (d ? e : -e) + f + g;
    }

    static int count(Object... values) { return values.length; }

    public static void main(String[] args) throws Throwable {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        Class<?> self = lookup.lookupClass();
        MethodHandle make = lookup.findConstructor(Cell.class, methodType(void.class, int.class));
        Cell cell = (Cell) make.invokeExact(3);
        MethodHandle name = lookup.findVirtual(Base.class, "name", methodType(String.class));
        System.out.println((String) name.invokeExact((Base) cell) + " " + Cell.superName().invoke(cell));
        MethodHandle mix = lookup.findStatic(self, "mix",
                methodType(double.class, byte.class, char.class, short.class, boolean.class, long.class, float.class, double.class));
        System.out.println((double) mix.invokeExact((byte) -1, '\uffff', (short) -2, true, 1L << 40, 0.5f, 0.25));
        System.out.println(lookup.findStatic(self, "count", methodType(int.class, Object[].class)).invoke(1, "2", 3.0));
        for (MethodHandle wrong : new MethodHandle[] {make, null}) {
            try {
                System.out.println((Object) wrong.invokeExact(3L));
            } catch (WrongMethodTypeException | NullPointerException e) {
                System.out.println(e);
            }
        }

        VarHandle value = lookup.findVarHandle(Cell.class, "value", int.class);
        VarHandle total = lookup.findStaticVarHandle(Cell.class, "total", long.class);
        VarHandle element = MethodHandles.arrayElementVarHandle(Base[].class);
        Base[] cells = new Base[1];
        element.setRelease(cells, 0, cell);
        total.getAndAdd(5);
        System.out.println(value.compareAndSet(cell, 3, 4) + " " + cell.value + " " + Cell.total + " " + cells[0].name());
        System.out.println((long) value.getVolatile(cell));

        var site = new MutableCallSite(MethodHandles.constant(int.class, 1));
        MethodHandle invoker = site.dynamicInvoker();
        for (int i = 0; i < 3; i++) {
            System.out.println((int) invoker.invokeExact());
            site.setTarget(MethodHandles.constant(int.class, i * 10));
        }
        MethodHandle getter = lookup.findGetter(Cell.class, "value", int.class).bindTo(cell);
        System.out.println(MethodHandleProxies.asInterfaceInstance(IntSupplier.class, getter).getAsInt());
    }
}
