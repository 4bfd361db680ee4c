package shop;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import stock.api.Carrier;
import stock.api.Shelf;

/** Compiled with more rights than its declaration has, so that it can try what the JVM must refuse. */
public class Main {
    public static void main(String[] arguments) {
        Module library = Shelf.class.getModule();
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        show("module", () -> Main.class.getModule() + " " + library.getDescriptor().toNameAndVersion());
        show("layer", () -> library.getLayer() == ModuleLayer.boot() && library.getClassLoader() == loader);
        show("resolved", () -> ModuleLayer.boot().findModule("courier").isPresent());
        show("incubating", () -> ModuleLayer.boot().findModule("jdk.incubator.vector"));
        show("properties", () -> System.getProperty("jdk.module.main") + System.getProperty("jdk.module.main.class"));
        show("count", () -> new Shelf().count());
        show("services", () -> ServiceLoader.load(Carrier.class).stream().map(p -> p.get().deliver()).toList());
        show("of layer", () -> ServiceLoader.load(ModuleLayer.boot(), Carrier.class).stream().count());
        show("not exported", () -> stock.hidden.Ledger.reserved());
        show("not read", () -> loose.Helper.help());
        show("not open", () -> {
            Field items = Shelf.class.getDeclaredField("items");
            items.setAccessible(true);
            return items.get(new Shelf());
        });
        String prices = "stock/hidden/prices.properties";
        show("by loader", () -> Collections.list(loader.getResources(prices)).size());
        show("by module", () -> library.getResourceAsStream(prices) != null);
        show("class file", () -> loader.getResource("stock/api/Shelf.class"));
        show("location", () -> Shelf.class.getProtectionDomain().getCodeSource().getLocation());
        show("package", () -> Shelf.class.getPackage().isSealed());
        show("by name", () -> Class.forName(library, "stock.hidden.Ledger") + " " + Class.forName(library, "shop.Main"));
        Shelf.fail();
    }

    private static void show(String what, Callable<Object> question) {
        try {
            System.out.println(what + ": " + question.call());
        } catch (Exception | LinkageError e) {
            System.out.println(what + ": " + e.toString().replaceAll("@(0x)?\\p{XDigit}+", ""));
        }
    }
}
