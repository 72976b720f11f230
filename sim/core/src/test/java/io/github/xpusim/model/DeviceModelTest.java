package io.github.xpusim.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceModelTest {
  private static final DeviceModel A100 =
      new DeviceModel(
          "A100-80G", "nvidia", 81920, "NVIDIA-NVIDIA A100-SXM4-80GB", "", List.of("big one"));

  @ParameterizedTest
  @CsvSource({
    "A100,true",
    "a100-80g,true",
    "SXM4,true",
    "Big One,true",
    "A10,false",
    "100,false",
    "A100-40G,false",
    "'',false"
  })
  void matchesWholeWordsInAnyCase(String words, boolean matches) {
    assertThat(A100.matches(words)).isEqualTo(matches);
  }

  @Test
  void aModelsSpeedBeatsItsVendors() {
    assertThat(new Speeds(Map.of("nvidia", 2.0, "A100", 3.0, "A100-80G", 4.0), 5).on(A100, 1))
        .isEqualTo(4);
    assertThat(new Speeds(Map.of("nvidia", 2.0, "T4", 3.0), 5).on(A100, 1)).isEqualTo(2);
    assertThat(new Speeds(Map.of("T4", 3.0), 5).on(A100, 1)).isEqualTo(5);
    assertThat(new Speeds(Map.of("T4", 3.0), 0).on(A100, 0.5)).isEqualTo(0.5);
  }
}
