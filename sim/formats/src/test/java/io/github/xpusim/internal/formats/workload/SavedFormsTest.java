package io.github.xpusim.internal.formats.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.xpusim.model.Job;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A trace gives the same jobs however it was saved, or is refused with the setting to use. */
class SavedFormsTest extends WorkloadFixture {
  private static final String CLEAN =
      """
      id,submit,duration,memory_gib,devices,user
      a,2026-03-04 09:05:00,1200.5,1536,0.25,训练
      b,2026-03-14 21:05:00,3600,1.125,2,ann
      """;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aMarkNamesTheEncodingOfEveryFormat(String encoding) throws IOException {
    for (String text :
        List.of(
            CLEAN,
            "{\"submit\": 0, \"duration\": 5, \"user\": \"训练\"}\n",
            "JobID|User|Submit|Elapsed|NCPUS\n7|训练|2026-03-04T09:05:00|01:00|2\n",
            "1 0 0 5 2 -1 -1 2 9 -1 1 1 1 1 1 1 1 1\n")) {
      byte[] marked = ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
      assertThat(saved(gzipped(marked), "encoding: GBK").jobs()).isEqualTo(trace(text).jobs());
    }
  }

  @Test
  void aEuropeanExportGivesTheCleanFilesJobs() {
    Result result =
        trace(
            """
            Auslastung, März;;;;;
            ;;;;;
            ID;Submit;Duration (s);Memory (GiB);Devices;User
            a;04.03.2026 09:05;1.200,5;1.536;0,25;训练

            b;14.03.2026 21:05;3\u00A0600;1,125;２;ann
            Summe;;4.800,5;;;
            """);
    assertThat(result.jobs()).isEqualTo(trace(CLEAN).jobs());
    assertThat(result.told())
        .contains("starts on line 3", "'decimal: comma'", "'date_order: day-first'");
    assertThat(result.warnings())
        .singleElement()
        .asString()
        .contains(":7: the last row is taken for a total");
  }

  @Test
  void anAmericanExportGivesTheCleanFilesJobs() {
    assertThat(
            trace(
                    """
                    Job\tCreated At\tElapsed\tRAM\tGPUs\tUser
                    a\t3/4/2026 9:05 AM\t1,200.50\t1,536\t0.25\t训练
                    b\t3/14/2026 9:05 PM\t3,600\t1.125\t2\tann
                    """,
                    "columns: {id: job, submit: created_at, duration: Elapsed, memory_gib: RAM, devices: GPUs}")
                .jobs())
        .isEqualTo(trace(CLEAN).jobs());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0;1,234|decimal: point|1234000|decimal: comma|1234",
        "0;1.234|decimal: point|1234|decimal: comma|1234000"
      })
  void aNumberWithTwoReadingsNeedsTheSetting(
      String row, String one, long first, String other, long second) {
    String text = "submit;duration\n" + row + "\n";
    assertRefused(() -> trace(text, "on_bad_rows: skip"), ":2: duration: '1", one, other);
    assertThat(trace(text, one).only().durationMs()).isEqualTo(first);
    assertThat(trace(text, other).only().durationMs()).isEqualTo(second);
  }

  @Test
  void betweenCommasAPointIsDecimalUnlessTheFileGainsaysIt() {
    assertThat(trace("submit,duration\n0,1.234\n").only().durationMs()).isEqualTo(1234);
    assertRefused(() -> trace("submit,duration\n0,\"1,234\"\n"), "decimal: comma");
    assertRefused(() -> trace("submit,duration\n0,1.234\n0,\"1,5\"\n"), ":2: ", "decimal: comma");
    assertRefused(() -> trace("submit;duration\n0;1,234\n0;1,5\n0;1.5\n"), "both '1.5' on line 4");
    assertRefused(() -> trace("submit;duration\n0;0.5\n", "decimal: comma"), "does not fit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "submit,duration\n03/04/2026,1\n",
        "submit,duration\n3/4/26,1\n",
        "{\"submit\": \"03/04/2026\", \"duration\": 1}",
        "JobID|Submit|Elapsed|NCPUS\n7|03/04/2026 00:00|01:00|2\n"
      })
  void aDateWithTwoReadingsNeedsTheSetting(String text) {
    assertRefused(() -> trace(text, "on_bad_rows: skip"), "date_order: day-first");
    assertThat(trace(text, "date_order: day-first").start()).isEqualTo("2026-04-03T00:00:00Z");
    assertThat(trace(text, "date_order: month-first").start()).isEqualTo("2026-03-04T00:00:00Z");
  }

  @Test
  void anUndecodableByteMattersOnlyInAValueThatIsUsed() throws IOException {
    Charset gbk = Charset.forName("GBK");
    assertRefused(() -> saved(CLEAN.getBytes(gbk), ""), ":2: user: ", "encoding: GBK");
    assertThat(saved(CLEAN.getBytes(gbk), "encoding: gbk").jobs()).isEqualTo(trace(CLEAN).jobs());
    for (String unused :
        List.of(
            "三月作业\nsubmit,duration,备注,说明\n0,5,训练,训练\n",
            "{\"submit\": 0, \"duration\": 5, \"note\": \"训练\", \"pod\": {\"containers\": [{\"env\": [\"训练\"]}]}}",
            "JobID|Submit|Elapsed|NCPUS|JobName\n7|2026-03-04|00:05|2|训练\n")) {
      assertThat(saved(unused.getBytes(gbk), "").only().durationMs()).isEqualTo(5000);
    }
    byte[] headed = "提交,duration\n0,5\n".getBytes(gbk);
    assertRefused(() -> saved(headed, "columns: {submit: 提交}"), "encoding: GBK");
    assertThat(saved(headed, "columns: {submit: 提交}, encoding: GBK").jobs()).hasSize(1);
    assertRefused(() -> saved(CLEAN.getBytes(StandardCharsets.UTF_16LE), ""), "encoding: UTF-16LE");
    assertRefused(
        () -> trace(CLEAN, "encoding: chinese simplified"), "scenario.yaml:1", "unknown encoding");
  }

  @Test
  void badRowsAreListedInOrderWhicheverStepFindsThem() {
    String text =
        "submit,duration,memory\n0,1,1Gi\n0,x,\nsoon,1,\n0,1\n" + "0,1,16\n".repeat(20) + "1,2,\n";
    assertThatThrownBy(() -> trace(text))
        .message()
        .containsSubsequence(
            ":3: duration: 'x'",
            ":4: submit: 'soon'",
            ":5: this row has 2 values",
            ":6: memory: '16' needs a unit",
            "and 15 more, of 25 rows",
            "on_bad_rows: skip")
        .hasLineCount(10);
    Result skipped = trace(text, "on_bad_rows: skip");
    assertThat(skipped.each(Job::durationMs)).containsExactly(1000L, 2000L);
    assertThat(skipped.warnings())
        .singleElement()
        .asString()
        .contains("skipped 23 bad rows and kept 2");
    assertRefused(() -> trace("submit,duration\n0,x\n", "on_bad_rows: skip"), "No row is left");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"submit\": 0, \"dur\n{\"submit\": 0, \"duration\": 5}\n",
        "[{\"submit\": 0, \"duration\": \"x\"},\n{\"submit\": 0, \"duration\": 5}]",
        "name,cpu_milli,num_gpu,gpu_milli,creation_time,scheduled_time,deletion_time\np,1,x,0,0,0,5\nq,1,0,0,0,0,5\n",
        "JobID|Submit|Elapsed|NCPUS\n7|2026-03-04|long|2\n8|2026-03-04|00:05|2\n",
        "1 0 0 5 2 -1 -1 2 9 -1 1 1 1 1 1 1 1 1\n2 0 0\n"
      })
  void everyFormatCanSkip(String text) {
    assertRefused(() -> trace(text), "on_bad_rows: skip");
    Result result = trace(text, "on_bad_rows: skip");
    assertThat(result.only().durationMs()).isEqualTo(5000);
    assertThat(result.told()).contains("skipped 1 bad row and kept 1");
  }

  @Test
  void rowsThatLookLikeNoneAreNotLostSilently() {
    assertThat(trace("id,submit,duration\na,2026-03-14,5\ntotal,2026-03-14,5\n").jobs()).hasSize(2);
    assertThat(trace("0,5\nsubmit,duration\n9,5\n").warnings())
        .singleElement()
        .asString()
        .contains("looks like rows");
  }

  @Test
  void anSacctExportSurvivesATitleAndASpreadsheet() {
    List<Job> clean =
        trace("JobID|Submit|Elapsed|AllocTRES\n7|2026-03-14T09:05:00|01:00:00|cpu=2,node=1\n")
            .jobs();
    assertThat(
            trace(
                    "March\nJobID|Submit|Elapsed|AllocTRES\n7|2026-03-14T09:05:00|01:00:00|cpu=2,node=1\n")
                .jobs())
        .isEqualTo(clean);
    assertThat(
            trace("JobID,Submit,Elapsed,AllocTRES\n7,3/14/2026 9:05,1:00:00,\"cpu=2,node=1\"\n")
                .jobs())
        .isEqualTo(clean);
    assertThat(
            trace("Job ID;Submit;ElapsedRaw;NCPUS\n7;14.03.2026 09:05;3.600;2\n", "decimal: comma")
                .only()
                .durationMs())
        .isEqualTo(3_600_000);
    assertRefused(() -> trace("JobID|Submit|Elapsed|NCPUS\n7|46095.378|01:00|2\n"), "day number");
  }

  @Test
  void anUnknownUnitIsNamedAsALookalike() {
    assertThat(trace("submit,duration,Mem (GB)\n0,1,4\n").warnings())
        .singleElement()
        .asString()
        .contains("did you mean 'memory'?");
    assertThat(trace("submit,Duration [hrs]\n0,1.5e0\n").only().durationMs()).isEqualTo(5_400_000);
    assertRefused(
        () -> trace("// March\n{\"submit\": 0, \"duration\": 1}\n"), ":1: this is not JSON");
  }

  private Result saved(byte[] bytes, String settings) {
    String name = file("");
    try {
      Files.write(folder.resolve(name), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return build("{trace: " + name + ", " + settings + "}", 1);
  }

  private static byte[] gzipped(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
