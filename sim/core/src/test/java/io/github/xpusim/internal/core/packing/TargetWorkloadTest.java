package io.github.xpusim.internal.core.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.xpusim.model.Device;
import io.github.xpusim.model.DeviceFilter;
import io.github.xpusim.model.DeviceMemory;
import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Node;
import io.github.xpusim.model.Registration;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Shares;
import io.github.xpusim.model.Speeds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetWorkloadTest {
  private static final DeviceModel CARD =
      new DeviceModel("X1", "acme", 16_384, "X1", "", List.of());
  private static final Node NODE =
      new Node(
          0,
          "n",
          "p",
          8000,
          Node.UNLIMITED,
          Collections.nCopies(2, new Device("", CARD, 0, Registration.DEFAULT)),
          Map.of(),
          Map.of(),
          Speeds.NONE);

  /** The first card has 30% of its memory and 60% of its compute free; the second is idle. */
  private static final CardLoads LOADS =
      new CardLoads() {
        @Override
        public int bookedMemory(int card) {
          return card == 0 ? 70 * Shares.PERCENT : 0;
        }

        @Override
        public int bookedCompute(int card) {
          return card == 0 ? 40 * Shares.PERCENT : 0;
        }
      };

  private static Request job(long cpu, int cards, int memory, int compute, String model) {
    DeviceFilter filter = new DeviceFilter(List.of(), List.of(model), List.of());
    DeviceRequest part =
        new DeviceRequest(
            filter,
            cards,
            new DeviceMemory.Fraction(memory * Shares.PERCENT),
            compute * Shares.PERCENT);
    return new Request(cpu, 0, Map.of(), cards == 0 ? List.of() : List.of(part), null);
  }

  @ParameterizedTest
  @CsvSource({
    "both cards will do, 1000, 1, 30, 30, X1, 0",
    "memory and compute are tested apart, 1000, 1, 20, 60, X1, 0",
    "a sliver, 1000, 1, 50, 50, X1, 300",
    "too few cards, 1000, 2, 100, 100, X1, 1300",
    "too little CPU, 9000, 1, 10, 10, X1, 1300",
    "another model, 1000, 1, 10, 10, X2, 1300",
    "no cards, 1000, 0, 0, 0, X1, 1300"
  })
  void whatAClassCannotUseIsFragmented(
      String name, long cpu, int cards, int memory, int compute, String model, double milli) {
    TargetWorkload target = TargetWorkload.of(Stream.of(job(cpu, cards, memory, compute, model)));
    assertThat(target.on(NODE).of(LOADS, 8000)).as(name).isEqualTo(milli);
  }

  @Test
  void theRarestTwentiethIsLeftOutAndTheRestWeighedByCount() {
    List<Request> jobs = new ArrayList<>(Collections.nCopies(76, job(0, 1, 10, 10, "X1")));
    jobs.addAll(Collections.nCopies(19, job(0, 1, 50, 50, "X1")));
    jobs.addAll(Collections.nCopies(5, job(0, 0, 0, 0, "X1")));
    TargetWorkload target = TargetWorkload.of(jobs.stream());
    assertThat(target.classes()).isEqualTo(2);
    assertThat(target.on(NODE).of(LOADS, 8000)).isCloseTo(0.2 * 300, within(1e-9));
  }

  @Test
  void veryManyClassesAreMergedWithoutLosingEitherEnd() {
    TargetWorkload target =
        TargetWorkload.of(
            IntStream.range(0, 20_000)
                .mapToObj(i -> job(i % 7919, 1, i % 2 == 0 ? 10 : 90, 10, "X1")));
    assertThat(target.classes()).isBetween(20, TargetWorkload.MOST_KEPT);
    assertThat(target.on(NODE).of(LOADS, 8000)).isCloseTo(0.5 * 300, within(10.0));
  }
}
