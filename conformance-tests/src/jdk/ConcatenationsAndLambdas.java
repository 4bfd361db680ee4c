import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/** Each shape of the code that the JDK generates, for which the engines have adapters. */
public class ConcatenationsAndLambdas {
    interface Source { Object get(); }

    interface TextSource { String get(); }

    interface Both extends Source, TextSource {}

    interface Narrow { byte of(Object value); }

    private final long base = 40;

    public static void main(String[] args) {
        concatenate((byte) -1, (short) 300, '\u03bb', Integer.MIN_VALUE, Long.MIN_VALUE, 1.5f, -0.0, true, null);
        new ConcatenationsAndLambdas().convert(2, 0.5);
    }

    static void concatenate(byte b, short s, char c, int i, long l, float f, double d, boolean z, String none) {
        Object silent = new Object() {
            @Override
            public String toString() {
                return null;
            }
        };
        show("" + b, "" + s, "" + c, "" + i, "" + l, "" + f, "" + d, "" + z, "" + none, "" + silent);
        show("a" + none, none + "b", none + silent, "a" + i, i + "b", "a" + none + "b", i + none);
        show("" + b + s + c + i + l + f + d + z + none, "\u00e9" + i + "\u03bb", "\u03bb" + z + '.' + l, "\1" + i + "\2");
        String same = "same";
        show(("" + same) == same);
    }

    void convert(int two, double half) {
        LongSupplier captures = () -> base + two + (long) (half * 2);
        ToLongFunction<Integer> widens = Long::reverse;
        ToDoubleFunction<Character> fromChar = Math::sqrt;
        ToIntFunction<Character> code = ConcatenationsAndLambdas::twice;
        IntFunction<Object> boxes = List::of;
        Function<Short, Long> both = ConcatenationsAndLambdas::square;
        Predicate<List<Boolean>> first = ConcatenationsAndLambdas::head;
        Narrow narrow = ConcatenationsAndLambdas::<Byte>as;
        Consumer<Long> drops = ConcatenationsAndLambdas::square;
        Function<Collection<String>, TreeSet<String>> constructs = TreeSet::new;
        Both bridged = (Both & Serializable) () -> "bridged";
        drops.accept(3L);
        show(captures.getAsLong(), widens.applyAsLong(-2), fromChar.applyAsDouble('@'), code.applyAsInt('a'));
        show(boxes.apply(7), both.apply((short) -300), first.test(List.of(true)), narrow.of((byte) -3));
        show(constructs.andThen(TreeSet::first).apply(List.of("b", "a")), ((Source) bridged).get());
        show(constant() == constant());
        fail(() -> ((ToIntFunction<String>) String::length).applyAsInt(null));
        fail(() -> widens.applyAsLong(null));
        fail(() -> ConcatenationsAndLambdas.<Function<Object, ?>>as((Function<String, ?>) Objects::toString).apply(1));
    }

    static Runnable constant() {
        return () -> {};
    }

    static int twice(int value) {
        return 2 * value;
    }

    static long square(long value) {
        return value * value;
    }

    static <T> T head(List<T> list) {
        return list.get(0);
    }

    @SuppressWarnings("unchecked")
    static <T> T as(Object value) {
        return (T) value;
    }

    static void fail(Runnable failing) {
        try {
            failing.run();
        } catch (RuntimeException e) {
            show(e, e.getStackTrace()[0]);
        }
    }

    static void show(Object... values) {
        System.out.println(Arrays.toString(values).chars().mapToObj(c -> c < 127 ? "" + (char) c : "#" + c).toList()
                .stream().reduce("", String::concat));
    }
}
