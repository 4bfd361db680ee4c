package dev.unstack.verifier.run.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Performs the same operations in a view of one folder, and on a real twin of that folder. */
@SuppressWarnings("try") // a visit is only closed
class ViewPropertiesTest {
    @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
    void aViewBehavesAsTheRealFiles(@ForAll long seed) throws IOException {
        Path base = Files.createTempDirectory("view-test").toRealPath();
        try (View view = View.create(Files.createDirectory(base.resolve("scratch")), false)) {
            Path viewed = Files.createDirectory(base.resolve("viewed"));
            Path twin = Files.createDirectory(base.resolve("actual"));
            RandomOperations.perform(viewed, ~seed, 60);
            RandomOperations.perform(twin, ~seed, 60);
            Map<String, String> before = RandomOperations.describe(viewed);
            Map<String, String> contentsBefore = contentsOf(twin);

            int count = 5 + Math.floorMod(seed, 80);
            List<String> log;
            try (View.Visit visit = view.enter()) {
                log = RandomOperations.perform(viewed, seed, count);
            }

            assertSame(log, RandomOperations.perform(twin, seed, count));
            assertThat(RandomOperations.describe(viewed)).as("untouched").isEqualTo(before);
            assertChanges(view, viewed, contentsBefore, contentsOf(twin));
            view.commit();
            assertThat(RandomOperations.describe(viewed)).as("%s", log).isEqualTo(RandomOperations.describe(twin));
        } finally {
            Disk.deleteTree(base);
        }
    }

    private static void assertSame(List<String> log, List<String> expected) {
        for (int i = 0; i < expected.size(); i++) {
            assertThat(log.get(i)).as("after %s", log.subList(0, i)).isEqualTo(expected.get(i));
        }
    }

    /** A changed file with several names is listed under one of them. */
    private static void assertChanges(View view, Path root, Map<String, String> before, Map<String, String> after)
            throws IOException {
        Map<String, String> applied = new TreeMap<>(before);
        for (Change change : view.changes()) {
            String name = root.relativize(change.path()).toString();
            String content =
                    switch (change.kind()) {
                        case DELETED -> null;
                        case FOLDER -> "folder";
                        case LINK -> "link:" + change.content().replace(root.toString(), "ROOT");
                        case CREATED, CHANGED -> RandomOperations.contentOf(view.contentOf(change));
                    };
            assertThat(content).as(name).isNotEqualTo(before.get(name));
            applied.compute(name, (key, old) -> content);
        }
        for (Map.Entry<String, String> entry : after.entrySet()) {
            Path path = root.resolve(entry.getKey());
            if (Files.isRegularFile(path, NOFOLLOW_LINKS) && Disk.linkCountOf(path) > 1) {
                applied.replace(entry.getKey(), before.get(entry.getKey()), entry.getValue());
            }
        }
        assertThat(applied).isEqualTo(after);
    }

    private static Map<String, String> contentsOf(Path root) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                contents.put(
                        root.relativize(path).toString(),
                        RandomOperations.contentOf(path).replace(root.toString(), "ROOT"));
            }
        }
        return contents;
    }
}
