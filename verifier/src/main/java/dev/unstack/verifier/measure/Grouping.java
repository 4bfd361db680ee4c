package dev.unstack.verifier.measure;

import dev.unstack.translator.classfile.ClassFile;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The ways to split figures by where their code comes from. Each method is in exactly one group of each. */
public enum Grouping {
    ORIGIN("origin", "byOrigin"),
    MODULE("module", "byModule"),
    PACKAGE("package", "byPackage");

    private static final String UNNAMED = "(unnamed)";

    private final String noun;
    private final String key;

    Grouping(String noun, String key) {
        this.noun = noun;
        this.key = key;
    }

    /** What a group is called in a heading and in CSV. */
    public String noun() {
        return noun;
    }

    /** The name in JSON. */
    public String key() {
        return key;
    }

    /** The methods of each group, by its name. */
    public SortedMap<String, Measurement> split(Measurement whole) {
        return whole.methods().stream()
                .collect(Collectors.groupingBy(
                        this::groupOf,
                        TreeMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), Measurement::of)));
    }

    /** One group on every machine. */
    public record Row(String name, List<Figures> figures) {}

    /** The groups that any machine has code of, the one where the stack machine did most work first. */
    public List<Row> rowsOf(Tradeoff tradeoff) {
        List<SortedMap<String, Measurement>> machines =
                tradeoff.byMachine().values().stream().map(this::split).toList();
        return machines.stream()
                .flatMap(groups -> groups.keySet().stream())
                .distinct()
                .map(name -> new Row(
                        name,
                        machines.stream().map(groups -> totalOf(name, groups)).toList()))
                .sorted(Comparator.comparingLong(
                                (Row row) -> -row.figures.get(0).instructions())
                        .thenComparing(Row::name))
                .toList();
    }

    private static Figures totalOf(String name, Map<String, Measurement> groups) {
        return groups.getOrDefault(name, Measurement.NONE).total();
    }

    private String groupOf(MethodMeasurement method) {
        String name =
                switch (this) {
                    case ORIGIN -> method.home().isJdk() ? "JDK" : "program";
                    case MODULE -> method.home().module();
                    case PACKAGE -> ClassFile.packageOf(method.method().owner()).replace('/', '.');
                };
        return name.isEmpty() ? UNNAMED : name;
    }
}
