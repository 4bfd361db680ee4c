package dev.unstack.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A program on the module path does what it does on the real JVM. */
class ModulesTest {
    private static final Path SOURCES = Path.of("src/modules");

    @TempDir
    static Path folder;

    private static String modules;
    private static String loose;

    @BeforeAll
    static void build() throws IOException {
        Path path = folder.resolve("modules");
        Path stock = folder.resolve("stock");
        modules = path.toString();
        loose = folder.resolve("loose").toString();
        Guests.compile(SOURCES.resolve("stock"), stock);
        Files.copy(
                SOURCES.resolve("stock/stock/hidden/prices.properties"),
                stock.resolve("stock/hidden/prices.properties"));
        String jar = Files.createDirectories(path).resolve("stock.jar").toString();
        Guests.tool("jar", "--create", "--file", jar, "--module-version", "1.5", "-C", stock.toString(), ".");
        Guests.compile(Path.of("src/modules-loose"), Path.of(loose), "-cp", jar);
        Guests.compile(Path.of("src/modules-patch"), folder.resolve("patch"));
        Guests.compile(SOURCES.resolve("courier"), path.resolve("courier"), "-p", jar);
        Guests.compile(
                SOURCES.resolve("shop"),
                path.resolve("shop"),
                "--module-path=" + jar,
                "--class-path=" + loose,
                "--add-reads=shop=ALL-UNNAMED",
                "--add-exports=stock/stock.hidden=shop");
    }

    @TestFactory
    DynamicNode modulesAreEncapsulated() {
        return Guests.matchesJavaAsProcess(
                List.of(Mode.REGISTER_O2), "-p", modules, "-cp", loose, "-m", "shop/shop.Main");
    }

    @TestFactory
    @Tag("slow")
    DynamicNode onTheOtherEngines() {
        return Guests.matchesJavaAsProcess(
                List.of(Mode.STACK, Mode.COMPILED), "-p", modules, "-cp", loose, "-m", "shop/shop.Main");
    }

    @TestFactory
    DynamicNode optionsGiveMoreRightsAndPatchClasses() {
        return Guests.matchesJavaAsProcess(
                List.of(Mode.STACK),
                "--module-path=" + modules,
                "--class-path=" + loose,
                "--add-reads=shop=ALL-UNNAMED,absent",
                "--add-exports",
                "stock/stock.hidden=shop",
                "--add-opens=stock/stock.api=shop",
                "--patch-module=stock=" + folder.resolve("patch"),
                "--module=shop/shop.Main");
    }

    @TestFactory
    DynamicNode theClassPathUsesAddedModules() {
        return Guests.matchesJavaAsProcess(
                List.of(Mode.STACK), "-p", modules, "--add-modules", "ALL-MODULE-PATH", "-cp", loose, "loose.Helper");
    }

    @Test
    @Tag("slow")
    void theirCodeIsCountedAndTraced() {
        assertThat(unstack("compare", "--by-method").out()).startsWith("agree").contains("Bicycle.deliver");
        assertThat(unstack("trace", "-O1", "--method", "stock.api.Shelf.count").out())
                .contains("Ledger.reserved");
    }

    private static Outcome unstack(String... command) {
        List<String> words =
                new ArrayList<>(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        words.addAll(List.of(command));
        words.addAll(List.of("-p", modules, "-m", "shop/shop.Main"));
        return Guests.onJava(words);
    }
}
