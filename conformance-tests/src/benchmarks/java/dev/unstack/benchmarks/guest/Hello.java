package dev.unstack.benchmarks.guest;

/** A program that is all start-up. */
public final class Hello {
    private Hello() {}

    public static void main(String[] arguments) {
        System.out.println("Hello, world");
    }
}
