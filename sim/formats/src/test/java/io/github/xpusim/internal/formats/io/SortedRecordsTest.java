package io.github.xpusim.internal.formats.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortedRecordsTest {
  private record Entry(long key, String text) {}

  @ParameterizedTest
  @CsvSource({"0, 1000, false", "3000, 1000000, false", "3000, 2000, false", "3000, 2000, true"})
  void sortsStablyInMemoryAndOnDisk(int count, int budget, boolean inOrder, @TempDir Path folder) {
    Random random = new Random(1);
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long key = inOrder ? i / 7 : random.nextInt(-20, 20) * (Long.MAX_VALUE / 20);
      entries.add(new Entry(key, i + "é".repeat(i % 500 == 0 ? 3000 : i % 5)));
    }
    try (SortedRecords records = new SortedRecords(budget, folder)) {
      RecordBuilder builder = new RecordBuilder();
      for (Entry entry : entries) {
        builder.putText(entry.text());
        builder.addTo(records, entry.key());
      }
      entries.sort(Comparator.comparingLong(Entry::key));

      assertThat(IntStream.range(0, 4).parallel().mapToObj(i -> read(records)).toList())
          .allSatisfy(read -> assertThat(read).isEqualTo(entries));
    }
  }

  @Test
  void leavesNoFileBehind(@TempDir Path folder) {
    try (SortedRecords records = new SortedRecords(10, folder)) {
      for (int key = 3; key > 0; key--) {
        records.add(key, new byte[20], 20);
      }
      records.cursor().close();
      assertThat(folder.toFile().list()).isNotEmpty();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void numbersReadBack() {
    long[] numbers = {0, 1, -1, 63, 64, -65, Long.MAX_VALUE, Long.MIN_VALUE};
    try (SortedRecords records = new SortedRecords()) {
      RecordBuilder builder = new RecordBuilder();
      Arrays.stream(numbers).forEach(builder::putNumber);
      builder.addTo(records, 0);
      try (SortedRecords.Cursor cursor = records.cursor()) {
        assertThat(cursor.next()).isTrue();
        RecordReader record = cursor.record();
        assertThat(LongStream.generate(record::number).limit(8).toArray()).containsExactly(numbers);
      }
    }
  }

  private static List<Entry> read(SortedRecords records) {
    List<Entry> entries = new ArrayList<>();
    try (SortedRecords.Cursor cursor = records.cursor()) {
      while (cursor.next()) {
        entries.add(new Entry(cursor.key(), cursor.record().text()));
      }
    }
    return entries;
  }
}
