package dev.unstack.verifier.compare.passes;

import dev.unstack.verifier.measure.PipelineStep;
import java.util.List;

/**
 * What each step of the pipeline does for a program.
 *
 * @param steps the figures at {@code -O0}, at {@code -O1} and after each pass
 * @param histories those of the busiest methods, if they were asked for
 */
public record PassStudy(List<PipelineStep> steps, List<PassHistory> histories) {
    public static final PassStudy NONE = new PassStudy(List.of(), List.of());
}
