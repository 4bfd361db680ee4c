package dev.unstack.verifier.tool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.unstack.verifier.run.Outcome;
import dev.unstack.verifier.run.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LibertiesTest {
    private static Liberties liberties;

    @BeforeAll
    static void renameTwoClasses(@TempDir Path folder) throws IOException {
        for (String name : List.of("com.shop.Cart", "com.shop.Till")) {
            Subject.trivial(name).classes().writeTo(folder.resolve("before"));
        }
        Subject.trivial("a.b").classes().writeTo(folder.resolve("after"));
        liberties = new Liberties(List.of(folder.resolve("before")), List.of(folder.resolve("after")));
    }

    private static Outcome printing(String text) {
        return Outcome.exited(0).printing(Output.of(text.replace("|", "\n") + "\n"), Output.NONE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            it is a com.shop.Cart.                                          # it is a a.b.
            class [Lcom.shop.Cart;                                          # class [La.b;
            Cart[size=1]                                                    # b[size=1]
            failed|  at com.shop.Cart.add(Cart.java:3)|  ... 2 more|done    # failed|done
            called from com.shop.Cart.main(Cart.java:12)                    # called from a.b.main(Unknown Source)
            java.lang.ArithmeticException: / by zero                        # java.lang.ArithmeticException
            caught Cannot read the array length because "<local4>" is null  # caught Cannot throw exception
            caught Cannot invoke "String.length()" because "s" is null      # caught null
            """)
    void whatAToolMayChangeIsNoDifference(String before, String after) {
        assertThat(liberties.restate(printing(before), printing(after)).agreesWith(printing(before)))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Cart                                     # Till
            Cart[size=1]                             # b[size=2]
            main                                     # mine
            ratio(1.5)                               # ratio(2.5)
            java.lang.IllegalStateException: empty   # java.lang.IllegalStateException: full
            java.lang.ArithmeticException: / by zero # java.lang.NullPointerException
            one|two                                  # one
            """)
    void anythingElseIs(String before, String after) {
        assertThat(liberties.restate(printing(before), printing(after)).agreesWith(printing(before)))
                .isFalse();
    }

    @Test
    void theFirstDifferenceThatRemainsIsTheFirstRealOne() {
        Outcome restated = liberties.restate(printing("Cart|  at Cart.add(Cart.java:3)|1"), printing("b|2"));

        assertThat(restated.output().text()).isEqualTo("Cart\n  at Cart.add(Cart.java:3)\n2\n");
    }
}
