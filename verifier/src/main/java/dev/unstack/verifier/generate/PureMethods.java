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
    /** Those of {@code String} take a receiver, and the others are static. */
    private static final List<Routine> ALL =
            """
            Math abs (I)I (J)J (F)F (D)D
            Math min (II)I (JJ)J (FF)F (DD)D
            Math max (II)I (JJ)J (FF)F (DD)D
            Math addExact (II)I (JJ)J
            Math multiplyExact (II)I (JJ)J
            Math floorDiv (II)I (JJ)J
            Math floorMod (II)I (JJ)J
            Math toIntExact (J)I
            Math round (F)I (D)J
            Math signum (F)F (D)D
            Math sqrt (D)D
            Math floor (D)D
            Math ceil (D)D
            Integer bitCount (I)I
            Integer compare (II)I
            Integer divideUnsigned (II)I
            Integer numberOfLeadingZeros (I)I
            Integer rotateLeft (II)I
            Long compare (JJ)I
            Long numberOfTrailingZeros (J)I
            Long rotateRight (JI)J
            Float floatToIntBits (F)I
            Float intBitsToFloat (I)F
            Double compare (DD)I
            Double doubleToLongBits (D)J
            Double isNaN (D)Z
            Double longBitsToDouble (J)D
            String charAt (I)C
            String equals (Ljava/lang/Object;)Z
            String hashCode ()I
            String length ()I
            """.lines().flatMap(PureMethods::overloads).toList();

    private PureMethods() {}

    static List<Routine> returning(Type type) {
        return ALL.stream()
                .filter(routine -> Types.fits(routine.result(), type))
                .toList();
    }

    private static Stream<Routine> overloads(String line) {
        List<String> words = List.of(line.split(" ", -1));
        Type owner = Type.getObjectType("java/lang/" + words.get(0));
        int opcode = owner.equals(Types.STRING) ? Opcodes.INVOKEVIRTUAL : Opcodes.INVOKESTATIC;
        return words.stream()
                .skip(2)
                .map(descriptor -> new Routine(opcode, owner, words.get(1), Type.getMethodType(descriptor), 1));
    }
}
