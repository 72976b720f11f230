package io.github.xpusim.internal.formats.results;

import io.github.xpusim.internal.core.metrics.JobOutcome;
import io.github.xpusim.internal.core.metrics.WaitCause;
import io.github.xpusim.internal.core.service.Services;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Share;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A row for each job. */
public final class JobsFile implements Consumer<JobOutcome>, Closeable {
  public static final String SERVICE = "service";

  private static final WaitCause[] CAUSES = WaitCause.values();
  private static final List<String> COLUMNS =
      List.of(
          "id",
          "status",
          "submit_s",
          "start_s",
          "end_s",
          "wait_s",
          "node",
          "devices",
          "reason",
          "user",
          "queue",
          "vendor");

  private final RowsByArrival rows;
  private final Services services;

  /** With services it has one more column, which tells their replicas from the jobs. */
  public JobsFile(Path file, Services services) throws IOException {
    this.services = services;
    List<String> header = new ArrayList<>(COLUMNS);
    Stream.of(CAUSES).map(WaitCause::column).forEach(header::add);
    if (!services.isEmpty()) {
      header.add(SERVICE);
    }
    rows = new RowsByArrival(file, header);
  }

  @Override
  public void accept(JobOutcome outcome) {
    Job job = outcome.job();
    JobOutcome.Stay stay = outcome.stay();
    List<Share> shares = stay == null ? List.of() : stay.shares();
    rows.text(job.id());
    rows.text(outcome.status().word());
    rows.seconds(job.submitMs());
    rows.seconds(stay == null ? Job.FOREVER : stay.startMs());
    rows.seconds(stay == null ? Job.FOREVER : stay.endMs());
    rows.seconds(outcome.waits().total());
    rows.node(stay);
    rows.cards(shares);
    rows.text(outcome.reason());
    rows.text(job.user());
    rows.text(job.queue());
    rows.text(shares.isEmpty() ? "" : outcome.vendor());
    if (outcome.waits().total() == 0) {
      rows.zeros(CAUSES.length);
    } else {
      for (WaitCause cause : CAUSES) {
        rows.seconds(outcome.waits().of(cause));
      }
    }
    if (!services.isEmpty()) {
      rows.text(job.isReplica() ? services.nameOf(job) : "");
    }
    rows.endRow();
    rows.keep(outcome.sequence());
  }

  /** The cards' indices, joined by {@code +}. */
  public static String indices(List<Share> shares) {
    StringBuilder text = new StringBuilder();
    for (Share share : shares) {
      text.append(text.isEmpty() ? "" : "+").append(share.device());
    }
    return text.toString();
  }

  public void finish() throws IOException {
    rows.finish();
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
