package io.github.xpusim.internal.formats.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.xpusim.model.DeviceFilter;
import io.github.xpusim.model.DeviceRequest;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixtures are made up, in the layouts that the publishers document. */
class GpuTracesTest extends WorkloadFixture {
  private static final String HELIOS =
      "job_id,user,vc,gpu_num,cpu_num,node_num,state,submit_time,start_time,end_time,duration,queue\n";
  private static final String SERVING =
      "instance_sn,role,app_name,cpu_request,gpu_request,memory_request,creation_time,scheduled_time,deletion_time\n";

  private static String shape(Job job) {
    return job.gang().replicas()
        + "x"
        + job.request().devices().stream().mapToInt(DeviceRequest::count).sum()
        + (job.gang().distinctNodes() ? " apart" : "");
  }

  /** Each warning of rows left out, as a word of its reason and its count. */
  private static void assertLeftOut(Result result, String... reasonsAndCounts) {
    assertThat(result.warnings().stream().filter(text -> text.startsWith("Left out")))
        .zipSatisfy(
            List.of(reasonsAndCounts),
            (text, pattern) -> assertThat(text).containsPattern(pattern));
  }

  @Test
  void servingInstancesFromBeforeTheTraceArriveAtZeroAndTimesAreRounded() {
    Result result =
        trace(
            SERVING
                + """
                late,HN,a,8,1,37.5,474.99999999999994,475.00000000000006,600.0
                old,CN,b,64,0,320.0,,,90.0
                always,HN,a,8,1,40.0,NaN,NaN,NaN
                instant,CN,b,2,0,16.0,700.0,705.0,705.0
                pending,CN,b,2,0,16.0,700.0,,
                """);

    assertThat(result.each(Job::id)).containsExactly("old", "always", "late", "instant");
    assertThat(result.each(Job::submitMs)).containsExactly(0L, 0L, 475_000L, 700_000L);
    assertThat(result.each(Job::durationMs)).containsExactly(90_000L, Job.FOREVER, 125_000L, 0L);
    assertThat(result.each(Job::recordedStartMs))
        .containsExactly(Job.NOT_RECORDED, Job.NOT_RECORDED, 475_000L, 705_000L);
    assertThat(result.jobs()).allMatch(Job::service);
    assertThat(result.jobs().get(2).request().memoryBytes()).isEqualTo(38_400L << 20);
    assertLeftOut(result, "never started.*\\(1 row, at .*:6");
  }

  @Test
  void heliosTotalsBecomeGangsThatKeepEveryCard() {
    String times = ",2020-06-01 10:00:00,2020-06-01 10:00:30,2020-06-01 10:02:30,120,30\n";
    zone = ZoneId.of("Asia/Shanghai");
    Result result =
        trace(
            HELIOS
                + ("1,u,vcA,16,64,2,COMPLETED" + times)
                + ("2,u,vcA,9,10,2,FAILED" + times)
                + ("3,u,vcB,0,4,1,TIMEOUT" + times)
                + ("4,u,vcB,1,4,2,RUNNING" + times)
                + "5,u,vcB,1,1,1,CANCELLED,2020-06-01 10:00:00,,,,\n"
                + "6,u,vcB,1,1,1,RUNNING,2020-06-01 10:00:00,2020-06-01 10:00:00,,,\n"
                + "7,u,vcB,1,1,1,FAILED,2020-06-01 10:00:00,2020-06-01 10:00:09,2020-06-01 10:00:01,,\n");

    assertThat(result.each(GpuTracesTest::shape)).containsExactly("2x8 apart", "3x3", "1x0", "1x1");
    assertThat(result.each(job -> job.request().cpuMilli()))
        .containsExactly(32_000L, 3_333L, 4_000L, 4_000L);
    assertThat(result.each(Job::queue)).containsExactly("vcA", "vcA", "vcB", "vcB");
    assertThat(result.each(Job::recordedStartMs)).containsOnly(30_000L);
    assertThat(result.start()).isEqualTo("2020-06-01T02:00:00Z");
    assertLeftOut(result, "never started.*1 row", "no end.*1 row", "ends before.*1 row");
    assertThat(result.told()).contains("as long as it ran (2 jobs)", "the total is kept (2 rows");
  }

  @Test
  void kalosRunTimeComesFromItsTimestampsAndItsMemoryIsPerPod() {
    Job job =
        trace(
                """
                job_id,user,node_num,gpu_num,cpu_num,mem_per_pod_GB,shared_mem_per_pod,type,state,submit_time,start_time,end_time,fail_time,stop_time,duration,queue,gpu_time
                x,u,4,32,400,500,10.0,Eval,COMPLETED,2023-06-01 01:00:00+00:00,2023-06-01 01:00:40+00:00,2023-06-01 01:01:40+00:00,,,100,40.0,3200.0
                """)
            .only();

    assertThat(job.durationMs()).isEqualTo(60_000);
    assertThat(shape(job)).isEqualTo("4x8");
    assertThat(job.queue()).isEqualTo("Eval");
    assertThat(job.request().memoryBytes()).isEqualTo(500L << 30);
  }

  private static String philly(String id, String submit, String... attempts) {
    return "{'jobid': '%s', 'status': 'Pass', 'vc': 'v', 'user': 'u', 'submitted_time': '2017-11-05 %s:00', 'attempts': [%s]}"
        .formatted(id, submit, String.join(",", attempts))
        .replace('\'', '"');
  }

  private static String attempt(String start, String end, int... cards) {
    return "{'start_time': %s, 'end_time': %s, 'detail': [%s]}"
        .formatted(
            clock(start),
            clock(end),
            Arrays.stream(cards)
                .mapToObj(n -> "{'ip': 'm1', 'gpus': " + Collections.nCopies(n, "'gpu0'") + "}")
                .collect(Collectors.joining(",")));
  }

  private static String clock(String time) {
    return time.contains(":") ? "'2017-11-05 " + time + ":00'" : time;
  }

  @Test
  void phillyTakesTheFirstAttemptsCardsAndSurvivesTheRepeatedHour() {
    String log =
        Stream.of(
                philly(
                    "retried",
                    "00:00",
                    attempt("00:10", "00:20", 6, 2),
                    attempt("00:30", "00:40", 1)),
                philly("overnight", "00:01", attempt("00:30", "02:30", 8, 8)),
                philly("repeated", "01:40", attempt("01:50", "01:10", 1)),
                philly("none", "03:00"),
                philly("unstarted", "03:00", attempt("null", "''", 1)),
                philly("running", "03:00", attempt("03:00", "'None'", 1)),
                philly("cardless", "03:00", attempt("03:00", "03:10")))
            .collect(Collectors.joining(",\n", "[", "]"));

    Result result = trace(log);

    assertThat(result.each(GpuTracesTest::shape)).containsExactly("2x4", "2x8", "1x1");
    assertThat(result.each(job -> job.durationMs() / 60_000)).containsExactly(30L, 180L, 20L);
    assertThat(result.start()).isEqualTo("2017-11-05T07:00:00Z");
    assertLeftOut(result, "no attempt.*:4", "never started.*:5", "no end.*:6", "no card.*:7");
    assertThat(trace(log, "options: {run_time: attempts}").each(job -> job.durationMs() / 60_000))
        .containsExactly(20L, 180L, 20L);
  }

  private Result pai(boolean withJobs) throws IOException {
    Files.writeString(
        folder.resolve("pai_task_table.csv"),
        """
        a,worker,4.0,Terminated,130.0,190.0,600.0,29.296875,25.0,T4
        a,ps,1.0,Terminated,130.0,200.0,50.0,2.0,,
        b,worker,1.0,Failed,300.0,310.0,100.0,1.0,150.0,V100
        orphan,worker,1.0,Terminated,400.0,410.0,100.0,1.0,800.0,V100
        c,worker,1.0,Running,500.0,,100.0,1.0,100.0,T4
        c,ps,1.0,Waiting,0.0,0.0,100.0,1.0,,
        all,,9.0,,1460.0,1510.0,1050.0,35.3,1075.0,
        """);
    if (withJobs) {
      Files.writeString(
          folder.resolve("pai_job_table.csv"),
          """
          job_name,inst_id,user,status,start_time,end_time
          a,ia,ann,Terminated,100.0,200.0
          b,ib,bob,Failed,290.0,310.0
          c,ic,bob,Running,490.0,
          d,id,bob,Waiting,495.0,
          """);
      Files.writeString(
          folder.resolve("pai_group_tag_table.csv"), "ia,ann,T4,g,\nib,bob,,g,bert\n");
    }
    return build("trace: pai_task_table.csv", 1);
  }

  @Test
  void paiTasksTakeTheirSubmitUserAndModelFromTheTablesBesideThem() throws IOException {
    Result result = pai(true);

    assertThat(result.each(Job::id))
        .containsExactly("a/worker", "a/ps", "b/worker", "orphan/worker");
    assertThat(result.each(job -> job.submitMs() / 1000)).containsExactly(100L, 100L, 290L, 400L);
    assertThat(result.each(GpuTracesTest::shape)).containsExactly("4x1", "1x0", "1x2", "1x8");
    assertThat(result.each(Job::user)).containsExactly("ann", "ann", "bob", "");
    DeviceFilter t4 = new DeviceFilter(List.of(), List.of("T4"), List.of());
    assertThat(result.jobs().get(0).request())
        .isEqualTo(new Request(6000, 30_000L << 20, Map.of(), List.of(part(t4, 1, 250_000)), null));
    assertThat(result.jobs().get(2).request().devices().get(0).filter())
        .isEqualTo(DeviceFilter.ANY);
    assertLeftOut(
        result,
        "no end.*1 row",
        "never started.*1 row",
        "no status.*1 row",
        "no task.*1 row of the job table");
    assertRefused(() -> build("trace: pai_job_table.csv", 1), "name pai_task_table.csv");
  }

  @Test
  void paiWithoutItsJobTableSaysWhatIsLost() throws IOException {
    Result result = pai(false);

    assertThat(result.each(job -> job.submitMs() / 1000)).containsExactly(130L, 130L, 300L, 400L);
    assertThat(result.told()).contains("no pai_job_table.csv", "arrives at its launch (4 rows");
  }

  @Test
  void faultsNameTheirLineAndColumn() {
    assertRefused(
        () -> trace(HELIOS + "1,u,v,many,1,1,FAILED" + ",2020-06-01 10:00:00".repeat(3) + ",0,0\n"),
        ":2: gpu_num");
    assertRefused(
        () -> trace("submit,duration\n0,1\n", "format: acme"), "needs the column 'job_id'");
    assertRefused(() -> trace("a,worker,1.0\n", "format: pai"), ":1:", "must have these 10");
    assertRefused(() -> trace("pai_task_table.csv\0\0ustar\0\n"), "tar archive");
    assertRefused(() -> trace(SERVING + "a,CN,b,2,0,16.0,700.0,,\n"), "no jobs", "never started");
  }

  private Result published(String file) {
    String reference = System.getenv("XPUSIM_REFERENCE");
    assumeTrue(reference != null, "set XPUSIM_REFERENCE to a folder that holds gpu-traces");
    return build("trace: " + Path.of(reference, "gpu-traces", file).toAbsolutePath(), 1);
  }

  @ParameterizedTest
  @CsvSource({
    "alibaba-v2020/pai_task_table.example.csv, 38, 1x1",
    "philly/cluster_job_log.example.json, 193263, 1x8",
    "helios/cluster_log.example.csv, 36848 249 675233, 1x1 1x4 1x1",
    "acme/trace_seren.example.csv, 117 2693, 1x8 1x8",
    "acme/trace_kalos.example.csv, 8 70, 8x8 8x8"
  })
  void thePublishersExampleRowsRead(String file, String seconds, String shapes) {
    Result result = published(file);

    assertThat(String.join(" ", result.each(job -> "" + job.durationMs() / 1000)))
        .isEqualTo(seconds);
    assertThat(String.join(" ", result.each(GpuTracesTest::shape))).isEqualTo(shapes);
  }
}
