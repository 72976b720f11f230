package io.github.xpusim.internal.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class PendingIndexTest {
  private record Kept(MinimumRequest minimum, PendingIndex.PendingEntry<Integer> entry) {}

  @Tag("slow")
  @Test
  void findsWhatAScanFinds() {
    Random random = new Random(2);
    PendingIndex<Integer> tree = new PendingIndex<>(Comparator.naturalOrder(), item -> item / 3);
    TreeMap<Integer, Kept> plain = new TreeMap<>();
    for (int step = 0; step < 6000; step++) {
      int item = random.nextInt(1_000_000);
      Integer victim = plain.ceilingKey(random.nextInt(1_000_000));
      // It grows, with requests in rising order so that it becomes lopsided, and then shrinks.
      if (victim != null && random.nextInt(6000) < step) {
        Kept kept = plain.remove(victim);
        if (random.nextInt(4) == 0 && !plain.containsKey(item)) {
          tree.replace(kept.entry, item);
          plain.put(item, kept);
        } else {
          tree.remove(kept.entry);
        }
      } else if (!plain.containsKey(item)) {
        MinimumRequest minimum =
            new MinimumRequest(random.nextInt(4), 0, 0, step / 60, step / 6 + random.nextInt(3));
        plain.put(item, new Kept(minimum, tree.add(minimum, item)));
      }
      FreeCapacity free = new FreeCapacity();
      free.reset(random.nextInt(4), 0);
      free.card(random.nextInt(1000), random.nextInt(101), false);
      List<Integer> covered =
          plain.keySet().stream().filter(key -> free.covers(plain.get(key).minimum)).toList();
      List<Integer> collected = new ArrayList<>();
      tree.collect(free, collected);
      Collections.sort(collected);

      assertThat(collected).isEqualTo(covered);
      assertThat(tree.earliest(free, key -> key % 3 == 0))
          .isEqualTo(covered.stream().filter(key -> key % 3 == 0).findFirst().orElse(null));
    }
  }

  @Test
  void staysShallowWhenWantsComeInOrder() {
    PendingIndex<Integer> tree = new PendingIndex<>(Comparator.naturalOrder(), item -> item / 3);
    for (int i = 0; i < 30_000; i++) {
      tree.add(new MinimumRequest(0, 0, 0, 0, 30_000 - i), i);
    }
    FreeCapacity free = new FreeCapacity();
    free.reset(0, 0);
    free.card(10, 0, false);

    assertThat(tree.earliest(free, item -> true)).isEqualTo(29_990);
  }

  @Test
  void equalRequestsComeOutInOrderWhileTheTreeGrowsAndEmpties() {
    PendingIndex<Integer> tree = new PendingIndex<>(Comparator.naturalOrder(), item -> item / 100);
    List<Integer> items = new ArrayList<>(IntStream.range(0, 2000).boxed().toList());
    Collections.shuffle(items, new Random(3));
    TreeMap<Integer, PendingIndex.PendingEntry<Integer>> entries = new TreeMap<>();
    items.forEach(item -> entries.put(item, tree.add(new MinimumRequest(0, 0, 0, 0, 5), item)));
    FreeCapacity free = new FreeCapacity();
    free.reset(0, 0);
    free.card(5, 0, false);

    entries.forEach(
        (item, entry) -> {
          assertThat(tree.earliest(free, any -> true)).isEqualTo(item);
          tree.remove(entry);
        });

    assertThat(tree.earliest(free, any -> true)).isNull();
  }
}
