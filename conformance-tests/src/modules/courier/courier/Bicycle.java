package courier;

public class Bicycle implements stock.api.Carrier {
    @Override
    public String deliver() {
        return "by bicycle";
    }
}
