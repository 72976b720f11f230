package io.github.xpusim.internal.formats.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.xpusim.spi.InputException;
import io.github.xpusim.spi.Location;
import io.github.xpusim.spi.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
  @Test
  void resolvesAliasesAndLetsLocalKeysBeatMergedOnes() {
    Tree tree =
        Yaml.parse(
            "base: &b {x: 1, y: 2}\ncopy: *b\nown: {x: 9, <<: *b}\nflag: yes\nnothing: ~\n",
            "f.yaml");

    assertThat(tree.get("copy", "y").integer()).isEqualTo(2);
    assertThat(tree.get("own", "x").integer()).isEqualTo(9);
    assertThat(tree.get("own", "y").integer()).isEqualTo(2);
    assertThat(tree.get("flag").bool()).isTrue();
    assertThat(tree.get("nothing").isAbsent()).isTrue();
    assertThat(tree.get("flag").location()).isEqualTo(new Location("f.yaml", 4));
  }

  @Test
  void aRepeatedKeyIsAnError() {
    assertThatThrownBy(() -> Yaml.parse("a: 1\nb: 2\na: 3\n", "f.yaml"))
        .hasMessage("f.yaml:3: the key 'a' is also at f.yaml:1; keep one of them");
  }

  @Test
  void aSyntaxErrorDoesNotQuoteTheLine() {
    assertThatThrownBy(() -> Yaml.parse("a: 1\npassword: \"hunter2\nb: [\n", "f.yaml"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("f.yaml:2")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void anAliasThatContainsItselfIsAnError() {
    assertThatThrownBy(() -> Yaml.parse("a: &x [*x]\n", "f.yaml"))
        .isInstanceOf(InputException.class);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fifo", "0", "007", "0x1F", "1e3", "5m", "yes", "True", "null", "Null", "NULL", "nULL"
      })
  void aWordByItselfIsReadAsInAFile(String word) {
    Tree alone = Yaml.value(word, new Location("f.yaml", 1), "a");
    Tree inFile = Yaml.parse("a: " + word, "f.yaml").get("a");

    assertThat(alone.isAbsent() ? null : alone.text())
        .isEqualTo(inFile.isAbsent() ? null : inFile.text());
    assertThat(alone.isQuoted()).isFalse();
  }
}
