package io.github.xpusim.spi;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Turns a kind of file into rows of the native trace. Sorting, units, dates and the checking of
 * values are done for it. Implementations are found through {@link java.util.ServiceLoader}, and
 * hold no state.
 */
public interface TraceFormat {
  /**
   * One job.
   *
   * @param cells text by native column name, such as {@code duration} or {@code memory_mib}. Empty
   *     text is a value that was not given; a structured value, such as {@code pod}, is JSON.
   */
  record Row(Location location, Map<String, String> cells) {}

  /** The value of {@code format} in a scenario. */
  String name();

  /** One sentence for {@code xpusim list}. */
  String summary();

  /**
   * Whether a file that starts so is of this format. An {@link InputException} counts as no.
   *
   * @param head the first few thousand bytes, decompressed; it may end in the middle of a line
   */
  boolean recognises(InputStream head) throws IOException;

  /**
   * Hands over every job of the file, in any order.
   *
   * @param in the file, decompressed; the caller closes it
   * @param notes must be told of every row that is left out
   * @throws InputException if the file is not valid
   */
  void read(InputStream in, String fileName, Consumer<Row> rows, Notes notes) throws IOException;
}
