package library;

abstract class Hidden {
    public Hidden self() {
        return this;
    }

    public Hidden[] all() {
        return new Hidden[] {this};
    }
}

public class Base extends Hidden {
    public Base(Hidden origin) {}

    public static Hidden first() {
        return new Base(null);
    }

    public static int count(Hidden hidden) {
        return hidden.self().all().length;
    }
}
