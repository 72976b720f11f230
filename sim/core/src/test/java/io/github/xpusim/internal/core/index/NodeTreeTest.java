package io.github.xpusim.internal.core.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NodeTreeTest {
  private static final class Box {
    double key;
    int cpu;
    int memory;
    int cores;

    void describe(Room room) {
      room.reset(cpu, 0);
      room.card(memory, cores, cores == 100);
    }

    boolean covers(Want want) {
      Room room = new Room();
      describe(room);
      return room.covers(want);
    }

    void shuffle(Random random) {
      key = random.nextInt(6);
      cpu = random.nextInt(8);
      memory = random.nextInt(8);
      cores = random.nextInt(5) * 25;
    }
  }

  @Test
  void walksTheCoveringNodesInOrderAsTheyChange() {
    Random random = new Random(1);
    NodeTree<Box> tree = new NodeTree<>(box -> box.key, Box::describe);
    List<Box> boxes = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      Box box = new Box();
      box.shuffle(random);
      boxes.add(box);
      tree.add(box, i);
    }
    for (int round = 0; round < 1000; round++) {
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        int number = random.nextInt(boxes.size());
        boxes.get(number).shuffle(random);
        tree.changed(number);
      }
      Want want =
          new Want(random.nextInt(8), 0, random.nextInt(2), random.nextInt(101), random.nextInt(8));
      List<Box> expected =
          boxes.stream()
              .filter(box -> box.covers(want))
              .sorted(Comparator.comparingDouble((Box box) -> -box.key))
              .toList();

      List<Box> all = new ArrayList<>();
      for (var at = tree.first(want); at != null; at = tree.after(at, want)) {
        all.add(at.node());
      }
      List<Double> keys = new ArrayList<>();
      for (var at = tree.first(want); at != null; at = tree.below(at, want)) {
        keys.add(at.key());
      }

      assertThat(all).isEqualTo(expected);
      assertThat(keys).isEqualTo(expected.stream().map(box -> box.key).distinct().toList());
    }
  }

  @Test
  void aNodeTooFullForEveryRequestSoFarIsFoundByASmallerOne() {
    NodeTree<Box> tree = new NodeTree<>(box -> box.key, Box::describe);
    for (int free = 0; free <= 100; free++) {
      Box box = new Box();
      box.key = -free;
      box.memory = free;
      box.cores = 50;
      tree.add(box, free);
    }

    for (int memory = 100; memory >= 0; memory--) {
      assertThat(tree.first(new Want(0, 0, 0, 50, memory)).node().memory).isEqualTo(memory);
    }
  }

  @Test
  void memoryOnOneCardAndCoresOnAnotherAreNotEnough() {
    Room room = new Room();
    room.reset(0, 0);
    room.card(1000, 10, false);
    room.card(10, 90, false);

    assertThat(room.covers(new Want(0, 0, 0, 50, 500))).isFalse();
    assertThat(room.covers(new Want(0, 0, 0, 10, 500))).isTrue();
    assertThat(room.covers(new Want(0, 0, 0, 50, 10))).isTrue();
  }
}
