package io.github.xpusim.internal.core.fragmentation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdMasksTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 64, 65, 130})
  void anAmountSatisfiesJustTheShapesThatNeedNoMore(int count) {
    List<PopularRequest> shapes =
        new Random(count)
            .longs(count, 0, 40)
            .mapToObj(need -> new PopularRequest(null, need))
            .toList();
    ThresholdMasks thresholds = new ThresholdMasks(shapes, PopularRequest::weight);

    for (long amount : new long[] {-3, 0, 1, 2, 13, 20, 38, 39, 40, Long.MAX_VALUE}) {
      for (int shape = 0; shape < count; shape++) {
        long word = thresholds.satisfied(thresholds.level(amount), shape / Long.SIZE);

        assertThat(((word >> (shape % Long.SIZE)) & 1) == 1)
            .isEqualTo(shapes.get(shape).weight() <= amount);
      }
    }
  }

  @Test
  void needsOfAnySizeAreToldApart() {
    long[] needs = {0, 1, 1L << 20, (80L << 30) - 1, 80L << 30, Long.MAX_VALUE - 1};
    ThresholdMasks thresholds =
        new ThresholdMasks(
            Arrays.stream(needs).mapToObj(need -> new PopularRequest(null, need)).toList(),
            PopularRequest::weight);

    for (int i = 0; i < needs.length; i++) {
      assertThat(thresholds.level(needs[i] - 1)).isEqualTo(i);
      assertThat(thresholds.level(needs[i])).isEqualTo(i + 1);
    }
  }
}
