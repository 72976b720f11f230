package io.github.xpusim.internal.report.plan;

import io.github.xpusim.internal.formats.results.PlanFile.StoredAnswer;
import io.github.xpusim.internal.formats.results.StoredCalendar.StoredPeriod;
import io.github.xpusim.internal.report.layout.Section;
import io.github.xpusim.internal.report.layout.TextTable.TableCell;
import java.util.ArrayList;
import java.util.List;

/** The parts of the page that show a purchase calendar. */
final class CalendarBlocks {
  private CalendarBlocks() {}

  static List<Section.Block> of(StoredAnswer answer, CalendarWords words, boolean withSentences) {
    List<Section.Block> blocks = new ArrayList<>();
    if (withSentences) {
      blocks.add(
          answer.feasible() ? new Section.Items(words.lead()) : new Section.Alert(words.lead()));
    }
    blocks.add(joined(words.tables().orderTable()));
    blocks.add(
        new Section.Note(
            "Each order that is not late is in service from its period's first day, and meets the goals at the demand of the period's end. Spend is its purchase price, without any rent."));
    words
        .tables()
        .rateTable()
        .ifPresent(
            table -> {
              blocks.add(joined(table));
              blocks.add(
                  new Section.Note(
                      "The same plan if demand grows more slowly or faster. The other rates give the best found, with no proof, and at times on fewer seeds."));
            });
    if (withSentences) {
      blocks.add(new Section.Items(words.details()));
    }
    for (int index = 0; index < answer.periods().size(); index++) {
      StoredPeriod period = answer.periods().get(index);
      if (period.scenario() != null) {
        blocks.add(period(period, words.cheaper(index)));
      }
    }
    return blocks;
  }

  /** A page wraps its cells, so a row that only goes on from the one above becomes part of it. */
  private static Section.Listing joined(Section.Listing table) {
    List<List<TableCell>> rows = new ArrayList<>();
    for (List<TableCell> row : table.rows()) {
      if (row.get(0).text().isEmpty()) {
        List<TableCell> above = rows.get(rows.size() - 1);
        String more = row.get(CalendarTables.ORDER_COLUMN).text();
        String first = above.get(CalendarTables.ORDER_COLUMN).text();
        above.set(
            CalendarTables.ORDER_COLUMN,
            TableCell.text(first + (more.startsWith("and ") ? " " : "; ") + more));
      } else {
        rows.add(new ArrayList<>(row));
      }
    }
    return new Section.Listing(table.header(), rows);
  }

  private static Section.Fold period(StoredPeriod period, List<OrderWords.CheaperOption> cheaper) {
    List<Section.Block> blocks = new ArrayList<>();
    blocks.add(new Section.Alert(PlanConfidence.starved(period.starved())));
    blocks.add(PlanWords.goals(period));
    if (!cheaper.isEmpty()) {
      blocks.add(OrderWords.table(cheaper));
      blocks.add(
          new Section.Note("What a smaller order saves may have to be spent in a later period."));
    }
    blocks.add(
        new Section.Note(
            "The figures are those of %s. To see them in full, give %s in this folder to xpusim run."
                .formatted(
                    period.seeds().size() == 1
                        ? "one run"
                        : "the mean over " + period.seeds().size() + " seeds",
                    period.scenario())));
    return new Section.Fold(
        "From "
            + CalendarWords.date(period.from())
            + (period.choice() == null ? ": the nearest miss" : ": its goals, and cheaper orders"),
        blocks);
  }
}
