package io.github.xpusim.internal.policies.hami;

import io.github.xpusim.internal.policies.sharing.Figures;
import io.github.xpusim.spi.Tree;
import java.util.List;

/** The MIG geometries that HAMi knows, by card type. */
public record MigTable(List<Row> rows) {

  /** The geometries of the cards whose type holds one of these texts, in the same case. */
  public record Row(List<String> models, List<Geometry> geometries) {}

  /** Reads {@code knownMigGeometries} of a device configuration. */
  public static MigTable read(Tree rows) {
    return new MigTable(rows.items().stream().map(MigTable::row).toList());
  }

  /** Those of the first row that matches; none if no row does. */
  List<Geometry> geometriesOf(String type) {
    for (Row row : rows) {
      if (row.models().stream().anyMatch(type::contains)) {
        return row.geometries();
      }
    }
    return List.of();
  }

  private static Row row(Tree row) {
    return new Row(
        row.get("models").items().stream().map(Tree::text).distinct().toList(),
        row.get("allowedGeometries").items().stream().map(MigTable::geometry).toList());
  }

  private static Geometry geometry(Tree entries) {
    Geometry geometry = new Geometry(List.of());
    for (Tree entry : entries.items()) {
      int count = Figures.between(entry.get("count"), 1, Long.SIZE);
      int memory = Figures.positive(entry.get("memory"));
      int cores = ChartFiles.or(entry.get("core"), Figures::notNegative, 0);
      geometry =
          geometry.then(entry.get("name").parse(name -> Geometry.of(count, name, memory, cores)));
    }
    if (geometry.slots().isEmpty() || geometry.slots().size() > Long.SIZE) {
      throw entries.error("a MIG geometry needs from 1 to 64 slots; check its counts");
    }
    return geometry;
  }
}
