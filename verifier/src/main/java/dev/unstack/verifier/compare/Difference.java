package dev.unstack.verifier.compare;

import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first place where the runs of a program part.
 *
 * @param place such as "standard output, line 3" or "exit status"
 * @param values what each engine has there
 * @param standsAlone the one engine that differs from all the others, if two or more of them agree
 */
public record Difference(
        String place,
        Map<EngineKind, String> values,
        @Nullable EngineKind standsAlone) {
    /** Compares runs whose outcomes are not all equal. */
    static Difference among(List<EngineRun> runs) throws IOException {
        Map<EngineKind, String> values = new EnumMap<>(EngineKind.class);
        FirstMismatch mismatch = FirstMismatch.among(runs);
        for (int i = 0; i < runs.size(); i++) {
            values.put(runs.get(i).engine(), mismatch.values().get(i));
        }
        return new Difference(mismatch.place(), Collections.unmodifiableMap(values), standsAlone(runs));
    }

    private static @Nullable EngineKind standsAlone(List<EngineRun> runs) {
        Collection<List<EngineRun>> camps =
                runs.stream().collect(Collectors.groupingBy(EngineRun::outcome)).values();
        if (camps.size() == 2 && runs.size() > 2) {
            for (List<EngineRun> camp : camps) {
                if (camp.size() == 1) {
                    return camp.get(0).engine();
                }
            }
        }
        return null;
    }
}
