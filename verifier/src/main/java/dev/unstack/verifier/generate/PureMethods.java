package dev.unstack.verifier.generate;

import dev.unstack.verifier.generate.Declarations.Routine;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Methods of the JDK that an engine is likely to fold or to compute by itself. Their results are specified to the bit,
 * and none tells one NaN from another.
 */
final class PureMethods {
    private record Method(int since, Routine routine) {}

    /** A line starts with the release that brought the method. Those of {@code String} take a receiver. */
    private static final List<Method> ALL =
            """
            5 Math abs (I)I (J)J (F)F (D)D
            5 Math min (II)I (JJ)J (FF)F (DD)D
            5 Math max (II)I (JJ)J (FF)F (DD)D
            8 Math addExact (II)I (JJ)J
            8 Math multiplyExact (II)I (JJ)J
            8 Math floorDiv (II)I (JJ)J
            8 Math floorMod (II)I (JJ)J
            8 Math toIntExact (J)I
            5 Math round (F)I (D)J
            5 Math signum (F)F (D)D
            5 Math sqrt (D)D
            5 Math floor (D)D
            5 Math ceil (D)D
            5 Integer bitCount (I)I
            7 Integer compare (II)I
            8 Integer divideUnsigned (II)I
            5 Integer numberOfLeadingZeros (I)I
            5 Integer rotateLeft (II)I
            7 Long compare (JJ)I
            5 Long numberOfTrailingZeros (J)I
            5 Long rotateRight (JI)J
            5 Float floatToIntBits (F)I
            5 Float intBitsToFloat (I)F
            5 Double compare (DD)I
            5 Double doubleToLongBits (D)J
            5 Double isNaN (D)Z
            5 Double longBitsToDouble (J)D
            5 String charAt (I)C
            5 String equals (Ljava/lang/Object;)Z
            5 String hashCode ()I
            5 String length ()I
            """.lines().flatMap(PureMethods::overloads).toList();

    private PureMethods() {}

    static List<Routine> returning(Type type, int release) {
        return ALL.stream()
                .filter(method -> method.since() <= release)
                .map(Method::routine)
                .filter(routine -> Types.fits(routine.result(), type))
                .toList();
    }

    private static Stream<Method> overloads(String line) {
        List<String> words = List.of(line.split(" ", -1));
        Type owner = Type.getObjectType("java/lang/" + words.get(1));
        int opcode = owner.equals(Types.STRING) ? Opcodes.INVOKEVIRTUAL : Opcodes.INVOKESTATIC;
        return words.stream()
                .skip(3)
                .map(descriptor -> new Routine(opcode, owner, words.get(2), Type.getMethodType(descriptor), 1))
                .map(routine -> new Method(Integer.parseInt(words.get(0)), routine));
    }
}
