package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The page of a study: which sections it has. */
final class Page {

  private final Results results;
  private final List<Section> sections = new ArrayList<>();

  Page(Results results) {
    this.results = results;
    sections.addAll(ComparisonSections.of(results));
    if (results.isPacking()) {
      sections.add(new FillSection(results).section());
    } else {
      addReplay();
    }
    sections.add(CauseSections.unserved(results));
    sections.addAll(Setup.sections(results));
  }

  private void addReplay() {
    CostSection.of(results).ifPresent(sections::add);
    BacktestSection.of(results).ifPresent(sections::add);
    if (results.points().size() > 1) {
      SweepPlots sweep = new SweepPlots(results);
      sections.add(
          new Section(
              "sweep",
              "Over the sweep",
              List.of(new Section.Pictures(sweep.plots()), new Section.Items(sweep.key()))));
    }
    TimePlots time = new TimePlots(results);
    sections.add(
        charts(
            "use",
            "Over time",
            time.utilisation(),
            time.allocation(),
            time.fragmentation(),
            time.backlog()));
    AutoscaleSection.of(results).ifPresent(sections::add);
    sections.add(charts("waits", "Waits", WaitPlots.distribution(results)));
    sections.add(CauseSections.waits(results));
    sections.add(GroupSection.of(results));
    sections.add(CauseSections.fragmentation(results));
  }

  private Section charts(String id, String title, Plot... plots) {
    return new Section(
        id,
        title,
        List.of(new Section.Pictures(List.of(plots)), new Section.Items(Plot.aliases(results))));
  }

  Html html() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Fleet", Setup.fleet(results));
    facts.put("Window", Setup.window(results));
    return new Html(results.manifest(), facts, sections);
  }
}
