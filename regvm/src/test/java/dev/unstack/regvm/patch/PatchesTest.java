package dev.unstack.regvm.patch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.logging.Level;
import org.junit.jupiter.api.Test;

/** Patches last as long as the process, so each hook here reacts only to a value that nothing else uses. */
class PatchesTest {
    private static final String UUID_CLASS = "java.util.UUID";
    private static final Patch.Hook NOTHING = invocation -> {};

    @Test
    void aHookChangesArgumentsSkipsTheBodyOrThrows() {
        UUID answer = new UUID(1, 2);
        Patches.install(List.of(Patch.before(UUID_CLASS, "fromString(", invocation -> {
            switch (String.valueOf(invocation.argument(0))) {
                case "change" -> invocation.setArgument(0, "0-0-0-0-7");
                case "skip" -> invocation.returns(answer);
                case "throw" -> throw new IOException("from the hook");
                default -> {}
            }
        })));

        assertThat(UUID.fromString("change")).isEqualTo(new UUID(0, 7));
        assertThat(UUID.fromString("skip")).isSameAs(answer);
        assertThatThrownBy(() -> UUID.fromString("throw")).isInstanceOf(IOException.class);
        assertThat(UUID.fromString("0-0-0-0-8")).isEqualTo(new UUID(0, 8));
    }

    @Test
    void aConstructorsWideArgumentsCanBeChanged() {
        Patches.install(List.of(Patch.before(UUID_CLASS, "<init>(JJ)", invocation -> {
            if (Objects.equals(invocation.argument(0), 424_242L)) {
                invocation.setArgument(1, 9L);
            }
        })));

        assertThat(new UUID(424_242, 0).getLeastSignificantBits()).isEqualTo(9);
    }

    @Test
    void laterPatchesOfAMethodKeepTheEarlierOnesAndRunAroundThem() {
        var adder = new DoubleAdder();
        adder.add(1);
        for (double factor : new double[] {2, 3}) {
            Patches.install(List.of(Patch.after(DoubleAdder.class.getName(), "sum()", invocation -> {
                if (invocation.receiver() == adder) {
                    invocation.returns((Double) invocation.result() * 10 + factor);
                }
            })));
        }

        assertThat(adder.sum()).isEqualTo(123);
    }

    @Test
    void aHookTakesThePlaceOfCalls() {
        Patches.install(List.of(Patch.insteadOfCalls(Duration.class.getName(), "floorMod(JJ)", invocation -> {
            long dividend = (Long) invocation.argument(0);
            invocation.returns(dividend == 424_242 ? 7 : Math.floorMod(dividend, (long) (Long) invocation.argument(1)));
        })));

        assertThat(Duration.ofSeconds(0, 424_242).getNano()).isEqualTo(7);
        assertThat(Duration.ofSeconds(0, -1).getNano()).isEqualTo(999_999_999);
    }

    @Test
    void aHookChangesTheArgumentsOfCalls() {
        Patches.install(List.of(Patch.beforeCalls(Duration.class.getName(), "multiplyExact(J", invocation -> {
            if (Objects.equals(invocation.argument(0), 424_242L)) {
                invocation.setArgument(0, 2L);
            }
        })));

        assertThat(Duration.ofMinutes(424_242).getSeconds()).isEqualTo(120);
    }

    @Test
    void aModuleOtherThanTheBaseCanBePatched() {
        Patches.install(List.of(Patch.before(Level.class.getName(), "parse(", invocation -> {
            if ("loudest".equals(invocation.argument(0))) {
                invocation.returns(Level.SEVERE);
            }
        })));

        assertThat(Level.parse("loudest")).isEqualTo(Level.SEVERE);
    }

    @Test
    void aMissingMethodIsAnErrorUnlessThePatchIsOptional() {
        Patch missing = Patch.before(UUID_CLASS, "absent(", NOTHING);
        Patches.install(List.of(
                missing.ifPresent(),
                Patch.before("java.util.Absent", "absent(", NOTHING).ifPresent()));

        assertThatThrownBy(() -> Patches.install(List.of(missing))).hasMessageEndingWith("java.util.UUID.absent(");
    }
}
