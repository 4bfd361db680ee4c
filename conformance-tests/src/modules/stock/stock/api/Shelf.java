package stock.api;

import stock.hidden.Ledger;

public class Shelf {
    private int items = 3;

    public int count() {
        return items + Ledger.reserved();
    }

    public static void fail() {
        throw new IllegalStateException("out of stock");
    }
}
