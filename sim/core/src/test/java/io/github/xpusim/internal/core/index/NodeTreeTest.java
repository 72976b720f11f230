package io.github.xpusim.internal.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeTreeTest {
  private static final class Box {
    double key;
    int cpu;
    int memory;
    int cores;

    void describe(FreeCapacity free) {
      free.reset(cpu, 0);
      free.card(memory, cores, cores == 100);
    }

    boolean covers(MinimumRequest minimum) {
      FreeCapacity free = new FreeCapacity();
      describe(free);
      return free.covers(minimum);
    }

    void shuffle(Random random, int variety) {
      key = random.nextInt(variety);
      cpu = 7 - random.nextInt(variety);
      memory = 7 - random.nextInt(variety);
      cores = 100 - random.nextInt(Math.min(5, variety)) * 25;
    }
  }

  private static NodeTree<Box> treeOf(List<Box> boxes) {
    return new NodeTree<>(boxes, boxes::indexOf, box -> box.key, Box::describe);
  }

  /** With 2 the nodes stay in buckets, with 3 they outgrow them, and with 8 they never fit. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 8})
  void walksTheCoveringNodesInOrderAsTheyChange(int variety) {
    Random random = new Random(1);

    List<Box> boxes = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      Box box = new Box();
      box.shuffle(random, variety == 3 ? 2 : variety);
      boxes.add(box);
    }
    NodeTree<Box> tree = treeOf(boxes);
    for (int round = 0; round < 1000; round++) {
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        int number = random.nextInt(boxes.size());
        boxes.get(number).shuffle(random, variety);
        tree.changed(number);
      }
      MinimumRequest minimum =
          new MinimumRequest(
              random.nextInt(8), 0, random.nextInt(2), random.nextInt(101), random.nextInt(8));
      List<Box> expected =
          boxes.stream()
              .filter(box -> box.covers(minimum))
              .sorted(Comparator.comparingDouble((Box box) -> -box.key))
              .toList();

      List<Box> all = new ArrayList<>();
      for (int at = tree.first(minimum); at != NodeTree.NONE; at = tree.after(at, minimum)) {
        all.add(tree.node(at));
      }
      List<Double> keys = new ArrayList<>();
      for (int at = tree.first(minimum); at != NodeTree.NONE; at = tree.below(at, minimum)) {
        keys.add(tree.key(at));
      }

      assertThat(all).isEqualTo(expected);
      assertThat(keys).isEqualTo(expected.stream().map(box -> box.key).distinct().toList());
    }
  }

  @Test
  void aNodeTooFullForEveryRequestSoFarIsFoundByASmallerOne() {
    List<Box> boxes = new ArrayList<>();
    for (int free = 0; free <= 100; free++) {
      Box box = new Box();
      box.key = -free;
      box.memory = free;
      box.cores = 50;
      boxes.add(box);
    }
    NodeTree<Box> tree = treeOf(boxes);

    for (int memory = 100; memory >= 0; memory--) {
      assertThat(tree.node(tree.first(new MinimumRequest(0, 0, 0, 50, memory))).memory)
          .isEqualTo(memory);
    }
  }

  @Test
  void memoryOnOneCardAndCoresOnAnotherAreNotEnough() {
    FreeCapacity free = new FreeCapacity();
    free.reset(0, 0);
    free.card(1000, 10, false);
    free.card(10, 90, false);

    assertThat(free.covers(new MinimumRequest(0, 0, 0, 50, 500))).isFalse();
    assertThat(free.covers(new MinimumRequest(0, 0, 0, 10, 500))).isTrue();
    assertThat(free.covers(new MinimumRequest(0, 0, 0, 50, 10))).isTrue();
  }
}
