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

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "90, 90000",
    "0.25, 250",
    "12.3456789, 12346",
    "90s, 90000",
    "1500ms, 1500",
    "10m, 600000",
    "1.5h, 5400000",
    "1h30m, 5400000",
    "2d, 172800000",
    "01:30:00, 5400000",
    "1-02:00:00, 93600000",
    "PT10M, 600000",
    "1e3, 1000000",
    "' 5 min ', 300000",
    ".5, 500"
  })
  void readsEveryForm(String text, long millis) {
    assertThat(Durations.parse(text)).isEqualTo(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1", "s", "ms", ".", "1.2.3", "1,5", "10:30", "5x", "1h 30", "NaN"})
  void refusesWhatIsNoDuration(String text) {
    assertThatThrownBy(() -> Durations.parse(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("not a duration");
  }

  @ParameterizedTest
  @ValueSource(strings = {"99999999999999", "999999999h", "99999999999999999999", "1e30"})
  void refusesAbsurdLengths(String text) {
    assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining("10,000 years");
  }

  @Test
  void secondsReadBack() {
    Random random = new Random(1);
    for (int i = 0; i < 10_000; i++) {
      long millis = random.nextLong(1L << random.nextInt(1, 47));
      assertThat(Durations.parse(Durations.seconds(millis))).isEqualTo(millis);
    }
  }

  /** A leading space sends a value down the general path. */
  @Test
  void theQuickPathAgreesWithTheGeneralOne() {
    Random random = new Random(2);
    List<String> units = List.of("", "s", "ms", "m", "h");
    for (int i = 0; i < 10_000; i++) {
      String text =
          BigDecimal.valueOf(random.nextInt(10_000_000), random.nextInt(8)).toPlainString()
              + units.get(random.nextInt(units.size()));
      assertThat(Durations.parse(text)).as(text).isEqualTo(Durations.parse(" " + text));
    }
  }

  @ParameterizedTest
  @CsvSource({"42000, 42 s", "600000, 10 min", "12600000, 3.5 h", "1036800000, 12 d"})
  void describesInAFittingUnit(long millis, String text) {
    assertThat(Durations.describe((double) millis)).isEqualTo(text);
  }
}
