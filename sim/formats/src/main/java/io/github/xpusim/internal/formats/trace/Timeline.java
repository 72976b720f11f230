package io.github.xpusim.internal.formats.trace;

import io.github.xpusim.spi.InputException;
import java.time.Instant;
import java.time.ZoneId;

/**
 * Ties the simulation's time to the calendar.
 *
 * @param start the calendar at time 0
 * @param zone that of dates which give none
 */
public record Timeline(Instant start, ZoneId zone) {
  /** Milliseconds from time 0 to the moment in this cell; negative before it. */
  long offset(String cell) {
    Moment moment = Moment.parse(cell, zone);
    return moment.dated() ? moment.millis() - start.toEpochMilli() : moment.millis();
  }

  /** As {@link #offset}, for a moment at which a job arrives. */
  public long arrival(String cell) {
    long offset = offset(cell);
    if (offset < 0) {
      throw new InputException(
          Moment.parse(cell, zone).dated()
              ? "%s is before the scenario's start, %s; make 'start' earlier, or remove it"
                  .formatted(start.plusMillis(offset), start)
              : "'" + cell + "' is before time 0; write 0 or more");
    }
    return offset;
  }
}
