package dev.unstack.verifier.generate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.objectweb.asm.Type;

/** What the methods of one program may use: its features, its few types, its fields and the methods finished so far. */
final class Declarations {
    /** A field as an instruction names it. The owner may only inherit it, so two of these can be one field. */
    record Field(Type owner, String name, Type type, boolean isStatic) {}

    /**
     * A way to call a finished method.
     *
     * @param cost roughly the most expressions that one call evaluates
     */
    record Routine(int opcode, Type owner, String name, Type signature, int cost) {
        Type result() {
            return signature.getReturnType();
        }
    }

    /** A way to compute a number with one of the program's special classes, given the depth of its operands. */
    record Producer(Type type, ObjIntConsumer<Body> push) {}

    private final GeneratorOptions options;
    private final Set<Feature> features;
    private final Names names;
    private final Landmarks landmarks;
    private final MutableList<Producer> producers = Lists.mutable.empty();
    private final MutableList<Type> numericTypes = Lists.mutable.empty();
    private final MutableList<Type> storedTypes = Lists.mutable.empty();
    private final MutableList<Type> referenceTypes = Lists.mutable.empty();
    private final MutableList<Field> fields = Lists.mutable.empty();
    private final MutableList<Field> finalFields = Lists.mutable.empty();
    private final Set<Type> loggedTypes = new LinkedHashSet<>();
    private final MutableList<Routine> constructors = Lists.mutable.empty();
    private final MutableList<Routine> methods = Lists.mutable.empty();
    private final MutableList<Routine> lambdaBodies = Lists.mutable.empty();

    Declarations(Choices choices, GeneratorOptions options, Set<Feature> features) {
        this.options = options;
        this.features = features;
        names = new Names(options.packageName(), has(Feature.NESTED_CLASSES));
        landmarks = new Landmarks(choices);
        chooseTypes(choices);
    }

    /** Few types mean few fields and locals to pick from, so reads and writes meet often. */
    private void chooseTypes(Choices choices) {
        numericTypes.add(Type.INT_TYPE);
        for (int extra = choices.among(0, 1, 1, 1, 2); extra > 0; extra--) {
            numericTypes.add(choices.among(Types.NUMERIC.subList(1, Types.NUMERIC.size())));
        }
        if (choices.percent(40)) {
            numericTypes.add(choices.among(List.of(Type.INT_TYPE, Type.LONG_TYPE)));
        }
        storedTypes.addAll(numericTypes);
        if (choices.percent(40)) {
            // Java has no arithmetic on booleans.
            storedTypes.add(choices.among(isLikeJavac() ? Types.NARROW_NUMBERS : Types.NARROW));
        }
        if (has(Feature.OBJECTS)) {
            referenceTypes.add(Types.BASE);
        }
        if (has(Feature.SUBCLASSES)) {
            referenceTypes.add(Types.DERIVED);
        }
        if (has(Feature.ARRAYS)) {
            Type array = Types.arrayOf(choices.percent(50) ? storedTypes.getLast() : choices.among(storedTypes));
            referenceTypes.add(array);
            if (choices.percent(30)) {
                referenceTypes.add(Types.arrayOf(has(Feature.OBJECTS) ? Types.BASE : array));
            }
        }
    }

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    MutableList<Type> numericTypes() {
        return numericTypes;
    }

    /** The primitive types of fields, array elements and results: the numeric ones, and perhaps a narrow one. */
    MutableList<Type> storedTypes() {
        return storedTypes;
    }

    MutableList<Type> referenceTypes() {
        return referenceTypes;
    }

    Type anyType(Choices choices) {
        return choices.among(referenceTypes.notEmpty() && choices.percent(30) ? referenceTypes : numericTypes);
    }

    MutableList<Field> fields() {
        return fields;
    }

    /** These are not among {@link #fields}, which any code may write. */
    MutableList<Field> finalFields() {
        return finalFields;
    }

    /** Whether the classes share their private members. */
    boolean hasNests() {
        return release() >= 11 && (!isLikeJavac() || has(Feature.NESTED_CLASSES));
    }

    int release() {
        return GeneratorOptions.releaseFor(features, options.release());
    }

    boolean isLikeJavac() {
        return options.isLikeJavac();
    }

    Landmarks landmarks() {
        return landmarks;
    }

    Names names() {
        return names;
    }

    MutableList<Producer> producers() {
        return producers;
    }

    Set<Type> loggedTypes() {
        return loggedTypes;
    }

    MutableList<Routine> constructors() {
        return constructors;
    }

    MutableList<Routine> methods() {
        return methods;
    }

    MutableList<Routine> lambdaBodies() {
        return lambdaBodies;
    }
}
