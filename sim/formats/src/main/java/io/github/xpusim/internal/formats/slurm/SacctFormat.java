package io.github.xpusim.internal.formats.slurm;

import io.github.xpusim.internal.policies.Vendors;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;
import io.github.xpusim.spi.TraceFormat;
import io.github.xpusim.spi.Tree;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Slurm's accounting records, as {@code sacct --parsable2} prints them. */
public final class SacctFormat implements TraceFormat {
  /** When a job joins the queue. */
  public enum Arrival {
    SUBMIT,
    ELIGIBLE
  }

  /** What becomes a job's {@code queue}. */
  public enum Queue {
    PARTITION,
    QOS,
    ACCOUNT
  }

  /** Which type of card a job is held to. */
  public enum CardType {
    ALLOCATED,
    REQUESTED,
    ANY
  }

  /** The keys of {@code workload.options}. */
  public record Options(
      @Setting(
              value = "when a job arrives; eligible leaves out holds and dependencies",
              fallback = "submit")
          Arrival submit,
      @Setting(
              value = "what a job's queue is named after, for quotas and figures",
              fallback = "partition")
          Queue queue,
      @Setting(
              value = "the priority of each QOS, in place of the recorded Priority",
              fallback = "{}")
          Map<String, Integer> qosPriority,
      @Setting(value = "which type of card a job must have", fallback = "allocated")
          CardType cardType,
      @Setting(
              value =
                  "the vendor of each Gres name, beyond the inventory's and gpu, npu, dcu and mlu",
              fallback = "{}")
          Map<String, Tree> gres) {
    public Options {
      gres.values().forEach(vendor -> vendor.parse(Vendors::parse));
    }
  }

  private final Context context;

  public SacctFormat() {
    this(
        new Context(
            new Options(Arrival.SUBMIT, Queue.PARTITION, Map.of(), CardType.ALLOCATED, Map.of()),
            List.of(),
            ZoneOffset.UTC,
            List.of(),
            List.of()));
  }

  private SacctFormat(Context context) {
    this.context = context;
  }

  @Override
  public String name() {
    return "sacct";
  }

  @Override
  public String summary() {
    return "Slurm's accounting records, from sacct --parsable2.";
  }

  @Override
  public Class<Options> options() {
    return Options.class;
  }

  @Override
  public boolean takesHeader() {
    return true;
  }

  @Override
  public TraceFormat within(Context context) {
    return new SacctFormat(context);
  }

  @Override
  public boolean recognises(InputStream head) throws IOException {
    return SacctHeader.starts(head.readAllBytes());
  }

  @Override
  public void read(InputStream in, String fileName, Consumer<Row> rows, Notes notes)
      throws IOException {
    Drops drops = new Drops(fileName);
    SacctJobs jobs = new SacctJobs((Options) context.options(), context, drops);
    SacctTable.read(in, fileName, context.header(), drops, row -> jobs.read(row, rows));
    drops.report(notes);
    jobs.report(fileName, notes);
  }
}
