package dev.unstack.verifier.report;

import dev.unstack.verifier.bytecode.MethodId;
import dev.unstack.verifier.compare.passes.PassHistory;
import dev.unstack.verifier.measure.Figures;
import dev.unstack.verifier.measure.MethodMeasurement;
import dev.unstack.verifier.measure.Metric;
import dev.unstack.verifier.measure.Tradeoff;
import dev.unstack.verifier.measure.Tradeoff.MethodRow;
import dev.unstack.verifier.report.ReportData.History;
import dev.unstack.verifier.report.ReportData.Listing;
import dev.unstack.verifier.report.ReportData.Method;
import dev.unstack.verifier.report.ReportData.Size;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Chooses which methods get a row, and which a listing, so that the report of any program stays small. */
final class MethodTable {
    private static final int MAX_ROW_BYTES = 1_500_000;
    private static final int MAX_HISTORY_BYTES = 1_500_000;
    private static final int MAX_LISTING_BYTES = 3_500_000;
    private static final int MAX_LISTINGS = 400;

    /** With less room, nearly every listing would be made only to be dropped. */
    private static final int MIN_ROOM_BYTES = 50_000;

    private final List<MethodRow> pairs;
    private final List<String> furtherMachines;
    private final Map<MethodId, Listing> listingByName = new HashMap<>();
    private final Map<MethodId, History> historyByName = new HashMap<>();
    private final List<Method> rows = new ArrayList<>();

    /**
     * Makes the table.
     *
     * @param wanted the names of methods that go before even the busiest
     */
    MethodTable(Tradeoff tradeoff, List<String> wanted, Listings listings, List<PassHistory> histories) {
        furtherMachines = tradeoff.machines().stream().skip(2).toList();
        this.pairs = new ArrayList<>(tradeoff.isCounted() ? tradeoff.methods() : List.of());
        this.pairs.removeIf(pair -> pair.stack().entries() == 0);
        this.pairs.sort(Comparator.comparingInt(
                        (MethodRow pair) -> rank(wanted, pair.method().toString()))
                .thenComparingLong(pair -> -work(pair)));
        addListings(listings);
        addHistories(histories);
        addRows();
        rows.sort(Comparator.comparingLong(row -> -row.stack().instructions()));
    }

    /** Inlining can make the register code of a method busy with the instructions of others. */
    private static long work(MethodRow pair) {
        return Math.max(
                pair.stack().figures().instructions(),
                Arrays.stream(pair.register().executions()).sum());
    }

    private static int rank(List<String> wanted, String name) {
        return wanted.contains(name) ? wanted.indexOf(name) : wanted.size();
    }

    private void addListings(Listings listings) {
        int room = MAX_LISTING_BYTES;
        for (MethodRow pair : pairs.subList(0, Math.min(MAX_LISTINGS, pairs.size()))) {
            if (room < MIN_ROOM_BYTES) {
                return;
            }
            Listing listing = listings.of(pair);
            int size = listing == null ? 0 : ReportData.sizeOf(listing);
            // No one method may take more than half of what is left.
            if (listing != null && size <= room / 2) {
                listingByName.put(pair.method(), listing);
                room -= size;
            }
        }
    }

    private void addHistories(List<PassHistory> histories) {
        int room = MAX_HISTORY_BYTES;
        for (PassHistory found : histories) {
            History history = Histories.of(found);
            int size = ReportData.sizeOf(history);
            if (size <= room) {
                historyByName.put(found.method(), history);
                room -= size;
            }
        }
    }

    private void addRows() {
        int room = MAX_ROW_BYTES;
        for (MethodRow pair : pairs) {
            room -= ReportData.sizeOf(row(pair, null, null));
            if (room < 0) {
                return;
            }
            rows.add(row(pair, listingByName.get(pair.method()), historyByName.get(pair.method())));
        }
    }

    private Method row(MethodRow pair, @Nullable Listing listing, @Nullable History history) {
        MethodId name = pair.method();
        String parameters = Arrays.stream(Type.getArgumentTypes(name.descriptor()))
                .map(type -> lastPart(type.getClassName(), '.'))
                .collect(Collectors.joining(", ", "(", ")"));
        Map<String, Long> others = new LinkedHashMap<>();
        furtherMachines.forEach(
                machine -> others.put(machine, pair.on(machine).figures().instructions()));
        return new Method(
                name.toString(),
                lastPart(name.owner(), '/') + "." + name.name(),
                parameters,
                lastPart(Type.getReturnType(name.descriptor()).getClassName(), '.'),
                size(pair.stack()),
                size(pair.register()),
                others,
                listing,
                history);
    }

    private static String lastPart(String name, char separator) {
        return name.substring(name.lastIndexOf(separator) + 1);
    }

    private static Size size(MethodMeasurement method) {
        Figures figures = method.figures();
        return new Size(method.entries(), figures.instructions(), figures.get(Metric.CODE_BYTES));
    }

    List<Method> rows() {
        return rows;
    }

    List<String> omissions() {
        List<String> omissions = new ArrayList<>();
        if (rows.size() < pairs.size()) {
            omissions.add(String.format(
                    Locale.ROOT,
                    "The table has the %,d busiest of %,d methods. The charts count them all, and --csv lists them.",
                    rows.size(),
                    pairs.size()));
        }
        long unlisted = rows.stream().filter(row -> row.listing() == null).count();
        if (unlisted > 0) {
            omissions.add(String.format(
                    Locale.ROOT,
                    "The code of %,d of the %,d methods: they ran least, are very long, or were defined as the program"
                            + " ran. unstack translate --method lists any method on the class path.",
                    unlisted,
                    rows.size()));
        }
        long undrawn = listingByName.values().stream()
                .filter(listing -> listing.graph() == null)
                .count();
        if (undrawn > 0) {
            omissions.add(String.format(Locale.ROOT, "Control-flow graphs too large to read: %,d.", undrawn));
        }
        return omissions;
    }
}
