package io.github.xpusim.internal.formats.ondemand;

import io.github.xpusim.internal.core.random.Draws;
import io.github.xpusim.internal.formats.generate.Amounts;
import io.github.xpusim.internal.formats.generate.GenerateSpec;
import io.github.xpusim.internal.formats.generate.Generator;
import io.github.xpusim.internal.formats.trace.Cells;
import io.github.xpusim.internal.formats.trace.Column;
import io.github.xpusim.internal.formats.trace.NativeRow;
import io.github.xpusim.internal.formats.trace.RequestReader;
import io.github.xpusim.internal.formats.trace.Timeline;
import io.github.xpusim.model.Job;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Tree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a portal's sessions, on the generator's clock and from its users. */
public final class Sessions {
  private static final String CLASS = "session";
  private static final String OF_REQUEST = "of_request";

  private final Portal portal;
  private final Visitors visitors;
  private final Generator generator;
  private final Notes notes;
  private final Tree duration;
  private final @Nullable DoubleUnaryOperator partOfLimit;
  private long cutShort;

  public Sessions(Portal portal, RequestReader requests, Timeline timeline, Notes notes) {
    OnDemandSpec spec = portal.spec();
    this.portal = portal;
    this.notes = notes;
    visitors = new Visitors(portal, notes);
    Map<String, Tree> columns = new LinkedHashMap<>();
    put(columns, Column.KIND, "service");
    put(columns, Column.QUEUE, "");
    columns.putAll(spec.session().entries());
    duration = spec.session().get(Column.DURATION.word());
    boolean relative =
        duration.isMapping() && duration.entries().keySet().equals(Set.of(OF_REQUEST));
    partOfLimit = relative ? Amounts.ratios(duration.get(OF_REQUEST)) : null;
    if (relative) {
      put(columns, Column.DURATION, "forever");
    }
    GenerateSpec arrivals =
        new GenerateSpec(
            spec.span(),
            spec.users(),
            spec.jobsPerUserPerDay(),
            spec.rate(),
            null,
            spec.rhythm(),
            Map.of(CLASS, Tree.mapping(spec.session().location(), CLASS, columns)),
            spec.tree());
    generator = new Generator(arrivals, List.of(), requests, timeline, notes);
  }

  private void put(Map<String, Tree> columns, Column column, String cell) {
    columns.put(column.word(), Tree.scalar(portal.spec().tree().location(), column.word(), cell));
  }

  /** Hands over the rows in order of submit. Call it once. */
  public void forEach(long seed, String idPrefix, Consumer<NativeRow> rows) {
    generator.forEach(seed, idPrefix, this::request, rows);
    if (cutShort > 0 && partOfLimit == null) {
      notes.inform(
          "A session that would outlast the time that it asked for ends then, and counts as completed.");
    }
  }

  private void request(NativeRow row, long seed) {
    portal.submit(visitors.draw(seed), row);
    long limit = row.parse(Column.TIME_LIMIT, Cells::duration, Job.FOREVER);
    if (partOfLimit != null) {
      if (limit == Job.FOREVER) {
        throw duration.error("'of_request' needs a time limit; set time_limit under 'resources'");
      }
      double part = partOfLimit.applyAsDouble(Draws.uniform(seed, OF_REQUEST, 0));
      row.set(Column.DURATION, Math.round(limit * part) + "ms");
    }
    if (row.parse(Column.DURATION, Cells::duration) > limit) {
      row.set(Column.DURATION, limit + "ms");
      cutShort++;
    }
  }
}
