package io.github.xpusim.internal.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The page of a study: which sections it has. */
final class Page {

  private final Results results;
  private final List<Section> sections = new ArrayList<>();

  private final Differences differences;
  private final Groups groups;
  private final GroupDifferences ofGroups;

  Page(Results results) {
    this.results = results;
    differences = new Differences(results);
    groups = new Groups(results);
    ofGroups = new GroupDifferences(results);
    sections.addAll(ComparisonSections.of(results, differences));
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
    TimePlots time = new TimePlots(results);
    sections.add(
        charts(
            "use",
            "Over time",
            List.of(time.utilisation(), time.allocation(), time.fragmentation(), time.backlog())));
    CauseSections.fragmentation(results, time).ifPresent(sections::add);
    AutoscaleSection.of(results).ifPresent(sections::add);
    sections.add(charts("waits", "Waits", List.of(WaitPlots.distribution(results))));
    sections.add(CauseSections.waits(results));
    sections.addAll(GroupSection.of(results, groups, ofGroups));
    NodeMapSection.of(results).ifPresent(sections::add);
    if (results.points().size() > 1) {
      SweepPlots sweep = new SweepPlots(results);
      sections.add(
          new Section(
              "sweep",
              "Over the sweep",
              List.of(new Section.Pictures(sweep.plots()), new Section.Items(sweep.key()))));
    }
    LongestSection.of(results).ifPresent(sections::add);
  }

  private static Section charts(String id, String title, List<Plot> plots) {
    return new Section(id, title, List.of(new Section.Pictures(plots)));
  }

  Html html() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("Fleet", Setup.fleet(results));
    facts.put("Window", Setup.window(results));
    Answer answer = new Answer(results, differences);
    return new Html(results.manifest(), answer.opening(groups, ofGroups), facts, sections);
  }
}
