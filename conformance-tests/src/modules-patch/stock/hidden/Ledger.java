package stock.hidden;

public class Ledger {
    public static int reserved() {
        return 100;
    }
}
