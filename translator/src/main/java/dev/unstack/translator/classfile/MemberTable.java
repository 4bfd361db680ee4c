package dev.unstack.translator.classfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields or the methods of a class, to be found by name. A parser's class can have a thousand. Thread-safe. */
final class MemberTable<M extends MemberInfo> {
    private static final int MAX_SEARCHED = 12;

    private final List<M> members;
    private volatile @Nullable Map<String, List<M>> byName;

    MemberTable(M[] members) {
        this.members = List.of(members);
    }

    List<M> all() {
        return members;
    }

    @Nullable
    M find(String name, String descriptor) {
        List<M> candidates = members.size() <= MAX_SEARCHED ? members : index().getOrDefault(name, List.of());
        for (int i = 0; i < candidates.size(); i++) {
            M member = candidates.get(i);
            if (member.name().equals(name) && member.descriptor().equals(descriptor)) {
                return member;
            }
        }
        return null;
    }

    private Map<String, List<M>> index() {
        Map<String, List<M>> index = byName;
        if (index == null) {
            index = new HashMap<>();
            for (M member : members) {
                List<M> namesakes = index.get(member.name());
                if (namesakes == null) {
                    namesakes = new ArrayList<>(1);
                    index.put(member.name(), namesakes);
                }
                namesakes.add(member);
            }
            byName = index;
        }
        return index;
    }
}
