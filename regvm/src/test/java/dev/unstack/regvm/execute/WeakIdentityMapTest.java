package dev.unstack.regvm.execute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WeakIdentityMapTest {
    private final WeakIdentityMap<Object, String> map = new WeakIdentityMap<>();

    @Test
    void equalKeysAreApartAndTheFirstValueStays() {
        List<String> one = new ArrayList<>();
        List<String> other = new ArrayList<>();
        assertThat(map.add(one, "one")).isTrue();
        assertThat(map.add(other, "other")).isTrue();
        one.add("what changes its hash");
        assertThat(map.add(one, "again")).isFalse();
        assertThat(map.get(one)).isEqualTo("one");
        assertThat(map.get(other)).isEqualTo("other");
    }

    @Test
    void aKeyThatNobodyHoldsGoes() {
        map.add(new Object(), "dropped");
        map.add(this, "held");
        System.gc();
        assertThat(map.keys()).containsExactly(this);
    }
}
