package dev.unstack.verifier.report;

import dev.unstack.translator.classfile.ClassHierarchy;
import dev.unstack.translator.classfile.ClassPath;
import dev.unstack.verifier.compare.ComparedProgram;
import dev.unstack.verifier.compare.OutcomeGroups;
import dev.unstack.verifier.compare.diagnose.Diagnosis;
import dev.unstack.verifier.compare.diagnose.Divergence;
import dev.unstack.verifier.compare.diagnose.Event;
import dev.unstack.verifier.compare.diagnose.Excerpt;
import dev.unstack.verifier.measure.FigureRow;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.trace.Trace;
import dev.unstack.verifier.report.ReportData.Failure;
import dev.unstack.verifier.report.ReportData.Place;
import dev.unstack.verifier.report.ReportData.Printed;
import dev.unstack.verifier.report.ReportData.Recording;
import dev.unstack.verifier.report.ReportData.Shown;
import dev.unstack.verifier.report.ReportData.Stage;
import dev.unstack.verifier.run.Contender;
import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what the page shows. Each part that grows with the program has a budget of bytes, which together keep the
 * file under 10 MB, and says what did not fit.
 */
public final class HtmlReport {
    private static final int MAX_PRINTED_CHARACTERS = 16_000;

    private final ComparedProgram comparison;
    private final Tradeoff tradeoff;
    private final boolean endsAtDivergence;
    private final Recording recording;

    private HtmlReport(ComparedProgram comparison) {
        this.comparison = comparison;
        this.tradeoff = comparison.tradeoff().withoutUnfinished();
        this.endsAtDivergence = Excerpt.of(comparison.diagnosis()).endsAtDivergence();
        this.recording = Recordings.of(trace("stack"), trace("register"), endsAtDivergence);
    }

    /** The whole document. The comparison should have been made by pass and with traces, or those parts stay empty. */
    public static String of(ComparedProgram comparison) {
        return Page.of(new HtmlReport(comparison).data());
    }

    private Trace trace(String engine) {
        return comparison.traces().getOrDefault(engine, Trace.NONE);
    }

    private ReportData data() {
        Place divergence = divergence(comparison.diagnosis());
        MethodTable table = methodTable(divergence);
        List<String> omissions = new ArrayList<>(table.omissions());
        omissions.addAll(stepperOmissions());
        return new ReportData(
                ReportData.FORMAT,
                comparison.program().mainClass(),
                comparison.options().translation().label(),
                comparison.judgement().verdict().toString(),
                comparison.judgement().reason(),
                failure(),
                Findings.of(comparison.diagnosis(), comparison.judgement().difference()),
                divergence,
                tradeoff.machines(),
                FigureRow.allOf(tradeoff),
                Arrays.stream(FigureRow.Group.values())
                        .collect(Collectors.toMap(
                                group -> group, FigureRow.Group::heading, (first, second) -> first, TreeMap::new)),
                tradeoff.encoding().key(),
                NotCounted.in(comparison),
                Notices.of(comparison),
                Stream.concat(
                                Shares.tablesOf(comparison).stream(),
                                Ranking.allOf(comparison).stream().map(Ranking::cells))
                        .toList(),
                comparison.steps().stream()
                        .map(step -> new Stage(step.name(), step.figures().instructions()))
                        .toList(),
                table.rows(),
                recording,
                outcomes(),
                omissions);
    }

    private @Nullable Failure failure() {
        Outcome outcome = comparison.judgement().reference();
        if (comparison.judgement().difference() != null || !outcome.isComplete() || outcome.exitStatus() == 0) {
            return null;
        }
        String errors = outcome.errors().ending();
        int start = errors.lastIndexOf("Exception in thread \"main\" ");
        return new Failure(
                outcome.exitStatus(),
                start < 0 ? null : errors.substring(start, Math.min(errors.length(), start + MAX_PRINTED_CHARACTERS)));
    }

    private @Nullable Place divergence(@Nullable Diagnosis diagnosis) {
        Divergence divergence = diagnosis == null ? null : diagnosis.divergence();
        if (divergence == null) {
            return null;
        }
        Event event = divergence.stack() == null ? divergence.register() : divergence.stack();
        boolean isRecorded = endsAtDivergence && !recording.moments().isEmpty();
        Integer moment = isRecorded ? recording.moments().size() - 1 : null;
        return event == null ? null : new Place(event.method().toString(), event.offset(), event.line(), moment);
    }

    /** The method at fault is listed first, and then those that the stepper passes through. */
    private MethodTable methodTable(@Nullable Place divergence) {
        List<String> wanted = Stream.concat(
                        Stream.ofNullable(divergence).map(Place::method),
                        recording.stack().stream().map(Shown::method))
                .distinct()
                .toList();
        try (ClassPath classes = comparison.program().openClasses()) {
            Listings listings = new Listings(
                    ClassHierarchy.of(classes),
                    comparison.options().translation().toOptions(),
                    new Sources(comparison.program(), classes),
                    comparison.registerCode());
            return new MethodTable(
                    tradeoff, wanted, listings, comparison.passes().histories());
        }
    }

    private List<String> stepperOmissions() {
        int shown = recording.stack().size();
        long all = tradeoff.stack().instructions();
        if (shown == 0 || shown >= all) {
            return List.of();
        }
        return List.of(String.format(
                Locale.ROOT,
                "The stepper plays %,d of the stack machine's %,d steps: %s. unstack trace shows any others.",
                shown,
                all,
                endsAtDivergence ? "those that lead to the divergence" : "the first of the main thread"));
    }

    private List<Printed> outcomes() {
        Map<Contender, Outcome> outcomes = comparison.judgement().outcomes();
        List<Printed> printed = new ArrayList<>();
        for (List<Contender> camp : OutcomeGroups.of(outcomes).groups()) {
            Outcome outcome = Objects.requireNonNull(outcomes.get(camp.get(0)));
            printed.add(new Printed(
                    camp.stream().map(Contender::description).collect(Collectors.joining(", ")),
                    outcome.exitStatus(),
                    beginning(outcome.output()),
                    beginning(outcome.errors())));
        }
        return printed;
    }

    private static String beginning(Output output) {
        String text = output.text();
        return text.length() <= MAX_PRINTED_CHARACTERS
                ? text
                : text.substring(0, MAX_PRINTED_CHARACTERS)
                        + String.format(Locale.ROOT, "\n[The rest of its %,d bytes is left out.]", output.size());
    }
}
