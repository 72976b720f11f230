package io.github.xpusim.internal.formats.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.internal.formats.settings.Yaml;
import io.github.xpusim.spi.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueRangeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.count | {from: 2, to: 5} | 2 3 4 5",
        "a.count | {from: 0, to: 25, step: 10} | 0 10 20",
        "a.count | [8, 2, 16] | 2 8 16",
        "a.share | {from: 0.1, to: 0.3, step: 0.1} | 0.1 0.2 0.3",
        "a.share | {from: 10%, to: 30%, step: 10%} | 10% 20% 30%",
        "a.idle | {from: 30m, to: 1h, step: 15m} | 30m 45m 60m",
        "a.idle | [1h, 0, 90s] | 0 90s 1h",
        "a.policy | [spread, binpack] | spread binpack"
      })
  void listsTheValuesInOrder(String path, String given, String values) {
    assertThat(ValueRange.of(path, Yaml.parse(given, "s.yaml")))
        .extracting(Tree::text)
        .containsExactly(values.split(" ", -1));
  }

  @Test
  void aLoadIsNotHeldToWholeNumbers() {
    assertThat(ValueRange.of("workload.load", Yaml.parse("{from: 1, to: 3}", "s.yaml")))
        .extracting(Tree::text)
        .hasSize(201)
        .startsWith("1", "1.01")
        .endsWith("3");
  }
}
