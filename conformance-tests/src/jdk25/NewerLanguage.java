sealed interface Term {}

record Pair(int value, Term rest) implements Term {}

enum End implements Term { OPEN, CLOSED }

/** Its field is set before the JDK's constructor calls back. */
static class Early extends Random {
    final String label;

    public Early(String name) {
        label = name + "!";
        super(1);
    }

    @Override
    public void setSeed(long seed) {
        IO.println(label);
    }
}

static final ScopedValue<String> USER = ScopedValue.newInstance();

int wakeUps;

String describe(Term term) {
    return switch (term) {
        case Pair(int first, Pair(var second, _)) when first > second -> "falling";
        case Pair _ -> "pair";
        case End.OPEN -> "open";
        case End end -> end.name();
    };
}

/** An instance main method, with patterns, early construction, scoped values and virtual threads. */
void main() throws Exception {
    IO.println(describe(new Pair(2, new Pair(1, End.OPEN))) + describe(End.OPEN) + describe(End.CLOSED));
    new Early("direct");
    Early.class.getConstructor(String.class).newInstance("reflected");
    ScopedValue.where(USER, "scoped").run(() -> IO.println(USER.get()));
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
        for (int i = 0; i < 200; i++) {
            threads.submit(() -> {
                Thread.sleep(1);
                synchronized (this) {
                    Thread.yield();
                    return wakeUps++;
                }
            });
        }
    }
    IO.print(wakeUps);
    IO.println();
    Thread.startVirtualThread(() -> new Error().printStackTrace(System.out)).join();
}
