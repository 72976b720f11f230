package io.github.xpusim.internal.formats.workload;

import io.github.xpusim.internal.core.index.IdentityCache;
import io.github.xpusim.internal.formats.io.RecordBuilder;
import io.github.xpusim.internal.formats.io.RecordReader;
import io.github.xpusim.internal.formats.io.SharedValues;
import io.github.xpusim.internal.formats.io.SortedRecords;
import io.github.xpusim.internal.formats.trace.JobStream;
import io.github.xpusim.internal.formats.trace.column.BoundedCache;
import io.github.xpusim.model.Gang;
import io.github.xpusim.model.Job;
import io.github.xpusim.model.Lifetime;
import io.github.xpusim.model.Request;
import io.github.xpusim.model.Speeds;
import io.github.xpusim.model.Submission;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Jobs packed into a few dozen bytes each, and sorted by submit. On disk when they are many. */
final class JobSpool implements AutoCloseable {
  private final SortedRecords records = new SortedRecords();
  private final RecordBuilder builder = new RecordBuilder();
  private final SharedValues<Request> requests =
      new SharedValues<>((request, record) -> ValueCodec.putRequest(record, request));
  private final SharedValues<Speeds> speeds =
      new SharedValues<>((speed, record) -> ValueCodec.putSpeeds(record, speed));

  /** Users and queues. As one object each, they are not decoded and hashed again for every job. */
  private final SharedValues<String> names =
      new SharedValues<>((name, record) -> record.putText(name));

  private final IdentityCache<Request, Integer> requestNumbers =
      new IdentityCache<>(requests::numberOf);
  private final IdentityCache<Speeds, Integer> speedNumbers = new IdentityCache<>(speeds::numberOf);

  private final JobTemplates templates = new JobTemplates();

  private long lastSubmitMs;

  /** At least 0. */
  long lastSubmitMs() {
    return lastSubmitMs;
  }

  void add(Job job) {
    lastSubmitMs = Math.max(lastSubmitMs, job.submitMs());
    int request = requestNumbers.get(job.request());
    int template = request < 0 ? JobTemplates.NONE : templates.numberOf(job, request);
    builder.putText(job.id());
    putTime(job.durationMs(), Job.FOREVER);
    putTime(job.recordedStartMs(), Job.NOT_RECORDED);
    builder.putNumber(template);
    if (template == JobTemplates.NONE) {
      putRest(job, request);
    }
    builder.addTo(records, job.submitMs());
  }

  private void putRest(Job job, int request) {
    putTime(job.timeLimitMs(), Job.FOREVER);
    builder.putNumber(job.service() ? 1 : 0);
    names.put(builder, job.user());
    names.put(builder, job.queue());
    builder.putNumber(job.priority());
    requests.put(builder, job.request(), request);
    ValueCodec.putUsage(builder, job.usage());
    speeds.put(builder, job.speeds(), speedNumbers.get(job.speeds()));
    putGang(job.gang());
    builder.putNumber(job.checkpointMs());
    builder.putText(job.rejection());
    putSubmission(job.submission());
    putLifetime(job.lifetime());
  }

  private void putSubmission(Submission submission) {
    boolean plain =
        submission.account().isEmpty()
            && submission.qos().isEmpty()
            && submission.nice() == 0
            && submission.holdMs() == 0
            && submission.recordedPriority() == 0;
    builder.putNumber(plain ? 0 : 1);
    if (!plain) {
      builder.putText(submission.account());
      builder.putText(submission.qos());
      builder.putNumber(submission.nice());
      builder.putNumber(submission.holdMs());
      builder.putNumber(submission.recordedPriority());
    }
  }

  private static Submission submission(RecordReader record) {
    return record.number() == 0
        ? Submission.PLAIN
        : new Submission(
            record.text(), record.text(), record.integer(), record.number(), record.number());
  }

  /** The marker for "none" would take ten bytes as a number, and most jobs have two. */
  private void putTime(long millis, long none) {
    builder.putNumber(millis == none ? 0 : millis < 0 ? millis : millis + 1);
  }

  private static long time(RecordReader record, long none) {
    long packed = record.number();
    return packed == 0 ? none : packed < 0 ? packed : packed - 1;
  }

  private void putGang(Gang gang) {
    builder.putNumber(gang.distinctNodes() ? -gang.replicas() : gang.replicas());
    if (gang.replicas() > 1) {
      builder.putText(gang.within());
      builder.putNumber(Double.doubleToLongBits(gang.speedAcross()));
    }
  }

  private static Gang gang(RecordReader record) {
    int packed = record.integer();
    return packed == 1
        ? Gang.SINGLE
        : new Gang(
            Math.abs(packed), packed < 0, record.text(), Double.longBitsToDouble(record.number()));
  }

  private void putLifetime(Lifetime lifetime) {
    builder.putNumber(lifetime.isPlain() ? 0 : 1);
    if (!lifetime.isPlain()) {
      putTime(lifetime.wantedMs(), Job.FOREVER);
      putTime(lifetime.activeMs(), Job.FOREVER);
    }
  }

  private static Lifetime lifetime(RecordReader record) {
    return record.number() == 0
        ? Lifetime.PLAIN
        : new Lifetime(time(record, Job.FOREVER), time(record, Job.FOREVER));
  }

  /** Equal values beyond the table become one object too, while they are recent. */
  private static <T> Function<RecordReader, T> reader(
      SharedValues<T> table, Function<RecordReader, T> decoder) {
    BoundedCache<T, T> recent = new BoundedCache<>();
    return record -> {
      T shared = table.shared(record);
      return shared != null ? shared : recent.get(decoder.apply(record), Function.identity());
    };
  }

  private String name(RecordReader record) {
    String shared = names.shared(record);
    return shared != null ? shared : record.text();
  }

  JobStream open() {
    SortedRecords.Cursor cursor = records.cursor();
    Function<RecordReader, Request> request = reader(requests, ValueCodec::request);
    Function<RecordReader, Speeds> speed = reader(speeds, ValueCodec::speeds);
    return new JobStream() {
      @Override
      public @Nullable Job next() {
        if (!cursor.next()) {
          return null;
        }
        RecordReader record = cursor.record();
        String id = record.text();
        long durationMs = time(record, Job.FOREVER);
        long recordedStartMs = time(record, Job.NOT_RECORDED);
        int template = record.integer();
        if (template != JobTemplates.NONE) {
          return templates.get(template).with(id, cursor.key(), durationMs, recordedStartMs);
        }
        return new Job(
            id,
            cursor.key(),
            durationMs,
            time(record, Job.FOREVER),
            record.number() == 1,
            name(record),
            name(record),
            record.integer(),
            request.apply(record),
            ValueCodec.usage(record),
            speed.apply(record),
            recordedStartMs,
            gang(record),
            record.number(),
            record.text(),
            submission(record),
            lifetime(record));
      }

      @Override
      public void close() {
        cursor.close();
      }
    };
  }

  void forEach(Consumer<Job> action) {
    try (JobStream jobs = open()) {
      for (Job job = jobs.next(); job != null; job = jobs.next()) {
        action.accept(job);
      }
    }
  }

  @Override
  public void close() {
    records.close();
  }
}
