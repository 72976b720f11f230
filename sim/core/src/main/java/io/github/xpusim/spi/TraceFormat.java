package io.github.xpusim.spi;

import io.github.xpusim.model.DeviceModel;
import io.github.xpusim.model.Node;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Turns a kind of file into rows of the native trace. Sorting, units, dates and the checking of
 * values are done for it. Implementations are found through {@link java.util.ServiceLoader}, and
 * are immutable.
 */
public interface TraceFormat {
  /**
   * One job.
   *
   * @param cells text by native column name, such as {@code duration} or {@code memory_mib}. Empty
   *     text is a value that was not given; a structured value, such as {@code pod}, is JSON.
   */
  record Row(Location location, Map<String, String> cells) {}

  /**
   * What the scenario says that bears on reading a file.
   *
   * @param options an instance of the format's {@link TraceFormat#options}
   * @param header the names of the columns, for a file that does not have them; otherwise empty
   * @param zone that of dates which give none
   * @param cluster the scenario's nodes before any sweep; empty if the file is read on its own
   * @param models the cards that a row may name
   */
  record Context(
      Record options,
      List<String> header,
      ZoneId zone,
      List<Node> cluster,
      List<DeviceModel> models) {}

  /** The value of {@code format} in a scenario. */
  String name();

  /** One sentence for {@code xpusim list}. */
  String summary();

  /** A record whose components, marked with {@link Setting}, are the keys of {@code options}. */
  default Class<? extends Record> options() {
    return NoSettings.class;
  }

  /** Whether {@code columns} may list the header that a file lacks. */
  default boolean takesHeader() {
    return false;
  }

  /** This format as a scenario would have it read. One that needs no context stays as it is. */
  default TraceFormat within(Context context) {
    return this;
  }

  /**
   * Whether a file that starts so is of this format. An {@link InputException} counts as no.
   *
   * @param head the first few thousand bytes, as {@link #read} gets them; it may end in the middle
   *     of a line
   */
  boolean recognises(InputStream head) throws IOException;

  /**
   * Hands over every job of the file, in any order.
   *
   * @param in the file as UTF-8 text, however it was saved, and a workbook as CSV; the caller
   *     closes it
   * @param notes must be told of every row that is left out
   * @throws InputException if the file is not valid
   */
  void read(InputStream in, String fileName, Consumer<Row> rows, Notes notes) throws IOException;
}
