package io.github.xpusim.internal.core.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.xpusim.spi.InputException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({"4, 4000", "0.5, 500", "500m, 500", "0.0001, 1", "1.5m, 2", "1e1, 10000", "0, 0"})
  void readsCpu(String text, long milli) {
    assertThat(Quantities.cpuMilli(text)).isEqualTo(milli);
  }

  @ParameterizedTest
  @CsvSource({
    "16Gi, 17179869184", "16 GiB, 17179869184", "16GB, 17179869184", "16G, 16000000000",
    "1.5Mi, 1572864", "1Ti, 1099511627776", "123B, 123", "0, 0"
  })
  void readsMemory(String text, long bytes) {
    assertThat(Quantities.bytes(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource({
    "16, needs a unit",
    "-1Gi, negative",
    "16Gx, not an amount",
    "Gi, not an amount",
    "99999999Ei, too large"
  })
  void refusesBadMemory(String text, String why) {
    assertThatThrownBy(() -> Quantities.bytes(text)).hasMessageContaining(why);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "m", "4Gi", "4k", "four", "-1", "1,5"})
  void refusesBadCpu(String text) {
    assertThatThrownBy(() -> Quantities.cpuMilli(text)).isInstanceOf(InputException.class);
  }

  @ParameterizedTest
  @CsvSource({"3k, 3000", "500m, 0.5", "1Ki, 1024", "2, 2", "1e3, 1000"})
  void readsKubernetesQuantities(String text, BigDecimal value) {
    assertThat(Quantities.kubernetes(text)).isEqualByComparingTo(value);
  }

  @Test
  void readsRatios() {
    assertThat(Quantities.ratio("30%")).isEqualTo(0.3).isEqualTo(Quantities.ratio("0.3"));
  }

  /** A leading space sends a value down the general path. */
  @Test
  void theQuickPathsAgreeWithTheGeneralOnes() {
    Random random = new Random(1);
    for (int i = 0; i < 5_000; i++) {
      String number =
          BigDecimal.valueOf(random.nextInt(8_000_000), random.nextInt(6)).toPlainString();
      for (String cpu : List.of(number, number + "m")) {
        assertThat(Quantities.cpuMilli(cpu)).as(cpu).isEqualTo(Quantities.cpuMilli(" " + cpu));
      }
      for (String memory : List.of(number + "Mi", number + "Gi", number + "B", number + "MB")) {
        assertThat(Quantities.bytes(memory)).as(memory).isEqualTo(Quantities.bytes(" " + memory));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1500, 3, 1.5", "10000, 3, 10", "0, 3, 0", "1, 6, 0.000001", "-250, 3, -0.25"})
  void scalesWithoutTrailingZeros(long value, int places, String text) {
    assertThat(Quantities.scaled(value, places)).isEqualTo(text);
  }
}
