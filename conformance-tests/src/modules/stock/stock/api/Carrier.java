package stock.api;

public interface Carrier {
    String deliver();
}
