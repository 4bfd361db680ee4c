package loose;

/** Lies on the class path, which no named module reads unless it is told to. */
public class Helper {
    public static String help() {
        return "helped";
    }

    public static void main(String[] arguments) {
        System.out.println(new stock.api.Shelf().count() + " " + stock.api.Shelf.class.getModule());
        System.out.println(Helper.class.getModule().isNamed());
    }
}
