package dev.unstack.verifier.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.unstack.translator.classfile.BadInputException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlanTest {
    private static List<Long> seeds(long seed, int count, Shard shard) {
        Plan plan = new Plan(seed, count, Duration.ZERO, shard);
        return LongStream.range(0, plan.size()).map(plan::seedOf).boxed().toList();
    }

    @Property(tries = 100, seed = "1")
    void shardsCoverTheCampaignOnceWhetherCountedFromZeroOrOne(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 60) int count,
            @ForAll @IntRange(min = 1, max = 9) int total,
            @ForAll @IntRange(max = 1) int first) {
        List<Long> sharded = IntStream.range(first, first + total)
                .mapToObj(index -> seeds(seed, count, Shard.parse(index + "/" + total)))
                .flatMap(List::stream)
                .toList();

        assertThat(sharded).hasSize(count).doesNotHaveDuplicates().hasSameElementsAs(seeds(seed, count, Shard.ALL));
    }

    @Test
    void aProgramsSeedStartsACampaignWithThatProgram() {
        assertThat(seeds(-77, 1, Shard.ALL)).containsExactly(-77L);
    }

    @Test
    void campaignsOfNeighbouringSeedsShareNoProgram() {
        assertThat(seeds(1, 1000, Shard.ALL)).doesNotContainAnyElementsOf(seeds(2, 1000, Shard.ALL));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "3", "5/4", "0/0", "-1/4", "a/b", "1/2/3", "1/99999999999"})
    void aMalformedShardIsRefused(String text) {
        assertThatThrownBy(() -> Shard.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("I/N");
    }
}
