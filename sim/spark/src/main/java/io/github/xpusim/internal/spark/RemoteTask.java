package io.github.xpusim.internal.spark;

import io.github.xpusim.internal.formats.results.Folders;
import io.github.xpusim.internal.study.Outcome;
import io.github.xpusim.internal.study.Progress;
import io.github.xpusim.internal.study.Study;
import io.github.xpusim.internal.study.Task;
import io.github.xpusim.internal.study.Wire;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/** What an executor does: from a task in JSON, an archive of its outcome and its files. */
final class RemoteTask implements Function<String, byte[]> {
  private static final long serialVersionUID = 1;

  // An executor prepares a study once, for all its tasks and threads. The driver sends another
  // parcel only when the tasks of the last have ended.
  private static String openParcel = "";
  private static @Nullable Study openStudy;

  private final String parcel;

  RemoteTask(String parcel) {
    this.parcel = parcel;
  }

  @Override
  public byte[] call(String json) throws IOException {
    Task task = Wire.read(json, Task.class);
    Path scratch = scratch();
    try {
      Path place = scratch.resolve("product");
      Outcome outcome =
          studyOf(parcel)
              .perform(task, task.product() == Task.Product.FINDINGS ? null : place, Progress.NONE);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      Archives.pack(bytes, Wire.write(outcome), Archives.contentOf(place));
      return bytes.toByteArray();
    } finally {
      Folders.delete(scratch);
    }
  }

  private static synchronized Study studyOf(String parcel) throws IOException {
    if (openStudy != null && !parcel.equals(openParcel)) {
      openStudy.close();
      openStudy = null;
    }
    if (openStudy == null) {
      openStudy = Parcel.open(Path.of(SparkFiles.get(parcel)), scratch());
      openParcel = parcel;
    }
    return openStudy;
  }

  /** Beside the shipped files, so that Spark clears it away with them. */
  private static Path scratch() throws IOException {
    return Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()), "xpusim-");
  }
}
