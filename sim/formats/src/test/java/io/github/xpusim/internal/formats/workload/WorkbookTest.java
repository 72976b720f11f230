package io.github.xpusim.internal.formats.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.xpusim.model.Job;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class WorkbookTest extends WorkloadFixture {
  @Test
  void aCellsFormatSaysWhetherItIsADateALengthOrAPercentage() throws IOException {
    write(
        book -> {
          book.newWorksheet("Notes").value(0, 0, "Exported in March");
          Worksheet sheet = book.newWorksheet("Jobs");
          sheet.value(0, 1, "Jobs, March");
          row(sheet, 2, "ID", "Submit", "Duration", "Device cores", "CPU", "User");
          row(sheet, 3, 41000, 46095.378472222, 1.0625, 0.5, 1.125, "say \"a,b\"");
          row(sheet, 5, "b", "2026/3/14 9:06", 90.5, null, 0.1 + 0.2);
          sheet.style(3, 1).format("m/d/yy h:mm").set();
          sheet.style(3, 2).format("[h]:mm:ss").set();
          sheet.style(3, 3).format("0%").set();
          sheet.style(5, 2).format("#,##0.0 \"days or so\";[Red]0").set();
        });
    List<Job> clean =
        trace(
                """
                id,submit,duration,device_cores,cpu,user
                41000,2026-03-14 09:05,25h30m,50,1.125,"say ""a,b""\"
                b,2026-03-14 09:06,90.5,,0.3,
                """)
            .jobs();
    assertThat(build("trace: t.xlsx", 1).jobs()).isEqualTo(clean);
    assertThat(build("{trace: t.xlsx, decimal: comma}", 1).jobs()).isEqualTo(clean);
  }

  @Test
  void severalTablesNeedTheSheetAndErrorsGiveTheRow() throws IOException {
    write(
        book -> {
          for (String name : List.of("March", "April")) {
            Worksheet sheet = book.newWorksheet(name);
            row(sheet, 0, "submit", "duration");
            row(sheet, 6, 0, name.equals("March") ? 5 : "#N/A");
          }
        });
    assertRefused(() -> build("trace: t.xlsx", 1), "(March, April)", "'sheet: March'");
    assertThat(build("{trace: t.xlsx, sheet: march}", 1).only().durationMs()).isEqualTo(5000);
    assertRefused(() -> build("{trace: t.xlsx, sheet: April}", 1), "t.xlsx:7: duration: '#N/A'");
    assertRefused(() -> build("{trace: t.xlsx, sheet: Marhc}", 1), "did you mean 'March'?");
  }

  @Test
  void refusesOtherArchives() {
    assertRefused(() -> trace("PK\3\4 and no more"), "no whole .xlsx workbook");
    assertRefused(() -> trace("jobs.csv" + "\0".repeat(249) + "ustar"), "tar archive");
  }

  private void write(Consumer<Workbook> content) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("t.xlsx"));
        Workbook book = new Workbook(out, "test", "1.0")) {
      content.accept(book);
    }
  }

  private static void row(Worksheet sheet, int row, Object... cells) {
    for (int i = 0; i < cells.length; i++) {
      if (cells[i] instanceof Number number) {
        sheet.value(row, i, number);
      } else if (cells[i] != null) {
        sheet.value(row, i, cells[i].toString());
      }
    }
  }
}
