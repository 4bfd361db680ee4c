package dev.unstack.verifier.fuzz.reduce;

import dev.unstack.verifier.bytecode.MethodId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to make a program smaller. Steps that do not overlap can be taken together.
 *
 * @param key stays the same while other parts of the program change, so that a step is not tried again and again
 * @param gain about the weight that it takes away
 * @param spans the code that it changes
 * @param goneClasses the classes that it removes
 */
record Step(String key, int gain, List<Span> spans, List<Edit> edits, List<String> goneClasses) {
    /** Instructions of a method, by their indices. */
    record Span(MethodId method, int from, int to) {
        static Span whole(MethodId method) {
            return new Span(method, 0, Integer.MAX_VALUE);
        }

        boolean overlaps(Span other) {
            return from < other.to && other.from < to && method.equals(other.method);
        }
    }

    static Step of(String key, int gain, List<Span> spans, List<Edit> edits) {
        return new Step(key, gain, spans, edits, List.of());
    }

    /** Steps that do not overlap, as one. Later code is edited first, so that every index still holds. */
    static Step all(List<Step> steps) {
        List<Step> backwards = steps.stream()
                .sorted(Comparator.comparingInt(
                        step -> step.spans.isEmpty() ? 1 : -step.spans.get(0).from()))
                .toList();
        return new Step(
                steps.size() + " steps "
                        + steps.stream().map(Step::key).toList().hashCode(),
                steps.stream().mapToInt(Step::gain).sum(),
                backwards.stream().flatMap(step -> step.spans.stream()).toList(),
                backwards.stream().flatMap(step -> step.edits.stream()).toList(),
                backwards.stream().flatMap(step -> step.goneClasses.stream()).toList());
    }

    boolean overlaps(Step other) {
        return spans.stream().anyMatch(span -> other.spans.stream().anyMatch(span::overlaps));
    }

    /** Returns null if the result is not valid, or no lighter. */
    @Nullable
    Draft takenIn(Draft program) {
        List<Edit> all = new ArrayList<>(edits);
        spans.stream().map(Span::method).distinct().forEach(method -> all.add(Edit.tidying(method)));
        Draft edited = all.isEmpty() ? program : program.edited(all);
        return edited == null || goneClasses.isEmpty() ? edited : edited.without(goneClasses);
    }
}
