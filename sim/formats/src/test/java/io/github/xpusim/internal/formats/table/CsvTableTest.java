package io.github.xpusim.internal.formats.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.xpusim.internal.core.text.Quantities;
import io.github.xpusim.spi.InputException;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CsvTableTest {
  @Test
  void readsEverydayForms() {
    String text = "\uFEFF Name ,CPU,\r\n\r\n a , \"1,5\" ,\r\n,,\r\n\"b\nc\",2,\r\nd,3,";

    assertThat(rows(text.getBytes(StandardCharsets.UTF_8)))
        .containsExactly("t.csv:3 a 1,5", "t.csv:5 b\nc 2", "t.csv:7 d 3");
  }

  @Test
  void readsUtf16ByItsMark() {
    assertThat(rows("name,cpu\n训练,1\n".getBytes(StandardCharsets.UTF_16)))
        .containsExactly("t.csv:2 训练 1");
  }

  @Test
  void errorsOfAParserGetFileLineAndColumn() {
    try (CsvTable table = open("name,cpu\na,lots\n".getBytes(StandardCharsets.UTF_8))) {
      CsvTable.Row row = table.iterator().next();

      assertThat(row.get("absent")).isEmpty();
      assertThatThrownBy(() -> row.parse("cpu", Quantities::cpuMilli))
          .hasMessageStartingWith("t.csv:2: cpu: 'lots'");
    }
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        Arguments.of("", "t.csv: the file is empty"),
        Arguments.of("name,Name\n", "t.csv:1: the header has the column 'name' twice"),
        Arguments.of("name,cpu\na\n", "t.csv:2: this row has 1 values"),
        Arguments.of("name,cpu,x\na,1,5,0\n", "quotes around a value that holds a comma"),
        Arguments.of("name;cpu\na;1,5\n", "semicolons"),
        Arguments.of("name\tcpu\na\t1\n", "tabs"),
        Arguments.of("March jobs\nname,cpu\n", "delete any title"),
        Arguments.of("March jobs,,\nname,cpu,x\n", "delete any title"),
        Arguments.of("// exported\n{\"name\": 1}\n", "t.csv:1: this does not look like a header"),
        Arguments.of("PK\3\4rest", "Excel workbook"),
        Arguments.of("\37\213\10", "gzipped"),
        Arguments.of("name,cpu\nJosé,1\n", "t.csv:2: name: this is not UTF-8"),
        Arguments.of("n\0a\0m\0e\0\n", "not UTF-8"),
        Arguments.of("name,cpu\n\"a,1\nb,2\n", "t.csv:2: not valid CSV"));
  }

  @ParameterizedTest
  @MethodSource
  void refusals(String latin1, String message) {
    assertThatThrownBy(() -> rows(latin1.getBytes(StandardCharsets.ISO_8859_1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private static CsvTable open(byte[] bytes) {
    return CsvTable.open(new ByteArrayInputStream(bytes), "t.csv");
  }

  private static List<String> rows(byte[] bytes) {
    List<String> rows = new ArrayList<>();
    try (CsvTable table = open(bytes)) {
      table.forEach(row -> rows.add(row.location() + " " + row.get("name") + " " + row.get("cpu")));
    }
    return rows;
  }
}
