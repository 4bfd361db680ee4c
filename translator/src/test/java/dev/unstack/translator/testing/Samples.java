package dev.unstack.translator.testing;

import dev.unstack.translator.classfile.ClassFile;
import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.code.Level;
import dev.unstack.translator.code.TranslationOptions;
import dev.unstack.translator.code.Translator;
import dev.unstack.translator.ir.Function;
import dev.unstack.translator.ir.Literal;
import dev.unstack.translator.ir.ValueType;
import dev.unstack.translator.text.IrParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Code to test on. */
public final class Samples {
    public static final ClassHierarchy JDK = ClassHierarchy.of(name -> null);

    private Samples() {}

    /** Real classes that between them use most instructions, big switches, lambdas and many kinds of constant. */
    public static List<ClassFile> jdkClasses() {
        return Stream.of(
                        "java/lang/Math",
                        "java/lang/String",
                        "java/lang/CharacterData00",
                        "java/math/BigDecimal",
                        "java/util/DualPivotQuicksort",
                        "java/util/concurrent/ConcurrentHashMap",
                        "java/util/stream/Collectors",
                        "java/io/ObjectInputStream",
                        "java/time/temporal/WeekFields")
                .map(JDK::find)
                .toList();
    }

    /** IR text with every kind of declaration, symbol and literal. */
    public static String everyConstruct() {
        try (InputStream in = Samples.class.getResourceAsStream("every-construct.ir")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Literals of a type: small whole numbers, the edges of the type, and any bits at all. */
    public static Arbitrary<Literal> literals(ValueType type) {
        Arbitrary<Integer> ints = Arbitraries.integers();
        Arbitrary<Integer> small = Arbitraries.integers().between(-40_000, 40_000);
        return switch (type) {
            case INT -> Arbitraries.oneOf(ints, small).map(Literal::ofInt);
            case LONG ->
                Arbitraries.oneOf(Arbitraries.longs(), small.map(Integer::longValue))
                        .map(Literal::ofLong);
            case FLOAT ->
                Arbitraries.oneOf(
                                ints.map(Float::intBitsToFloat),
                                small.map(Integer::floatValue),
                                Arbitraries.floats().withStandardSpecialValues())
                        .map(Literal::ofFloat);
            case DOUBLE ->
                Arbitraries.oneOf(
                                Arbitraries.longs().map(Double::longBitsToDouble),
                                small.map(Integer::doubleValue),
                                Arbitraries.doubles().withStandardSpecialValues())
                        .map(Literal::ofDouble);
            case REFERENCE, VOID ->
                Arbitraries.oneOf(
                        Arbitraries.just(Literal.NULL),
                        Arbitraries.strings().all().ofMaxLength(8).map(Literal::ofString),
                        Arbitraries.strings().ascii().ofMaxLength(8).map(Literal::ofString));
        };
    }

    /** A translator that checks the IR at every step. */
    public static Translator translator(Level level) {
        return new Translator(TranslationOptions.at(level).withChecks(true), JDK);
    }

    /** The document of IR text in which a body is that of {@code Sample.run}. The body starts on line 4. */
    public static String document(String descriptor, String body) {
        return "unstack-ir 1\nclass public Sample\nmethod public static run" + descriptor + " {\n" + body + "}\n";
    }

    public static Function function(String descriptor, String body) {
        return IrParser.parse(document(descriptor, body)).function("run");
    }
}
