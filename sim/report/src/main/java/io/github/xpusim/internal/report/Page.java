package io.github.xpusim.internal.report;

import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.github.xpusim.internal.formats.results.Manifest;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The page: which sections it has, and how they become HTML. */
final class Page {
  private static final String NO_FONTS =
      "The charts are missing because this Java cannot draw text: install the FreeType and HarfBuzz"
          + " libraries (on Debian or Ubuntu, apt install libfreetype6 libharfbuzz0b), see that"
          + " the temporary folder is writable, and run again.";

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

  List<Plot> plots() {
    List<Plot> plots = new ArrayList<>();
    for (Section section : sections) {
      for (Section.Block block : section.blocks()) {
        if (block instanceof Section.Pictures pictures) {
          plots.addAll(pictures.plots());
        }
      }
    }
    return plots;
  }

  /**
   * The page as HTML.
   *
   * @param pngs each plot's picture in Base64, by its name; empty if none could be drawn
   */
  String html(Map<String, String> pngs) {
    Mustache.Compiler compiler =
        Mustache.compiler()
            .emptyStringIsFalse(true)
            .withEscaper(text -> Escapers.HTML.escape(Words.visible(text)))
            .withLoader(name -> new StringReader(resource(name)));
    Map<String, Template> templates = new HashMap<>();
    Mustache.Lambda block =
        (fragment, out) -> {
          Section.Block content = (Section.Block) fragment.context();
          if (!pngs.isEmpty() || !(content instanceof Section.Pictures)) {
            fragment.executeTemplate(
                templates.computeIfAbsent(
                    content.getClass().getSimpleName().toLowerCase(Locale.ROOT),
                    name -> compiler.compile(resource(name + ".mustache"))),
                out);
          }
        };
    Mustache.Lambda png = (fragment, out) -> out.write(pngs.get(fragment.execute()));
    Manifest manifest = results.manifest();
    List<String> warnings = new ArrayList<>(Setup.notes(results, "warning"));
    if (pngs.isEmpty()) {
      warnings.add(NO_FONTS);
    }
    return compiler
        .compile(resource("page.mustache"))
        .execute(
            Map.of(
                "name", manifest.name(),
                "description", manifest.description().replaceAll("\\s+", " ").strip(),
                "version", manifest.xpusimVersion(),
                "fleet", Setup.fleet(results),
                "window", Setup.window(results),
                "warnings", warnings,
                "sections",
                    sections.stream().filter(one -> !pngs.isEmpty() || hasText(one)).toList(),
                "block", block,
                "png", png));
  }

  private static boolean hasText(Section section) {
    return !(section.blocks().get(0) instanceof Section.Pictures)
        || section.blocks().stream().anyMatch(Section.Table.class::isInstance);
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
