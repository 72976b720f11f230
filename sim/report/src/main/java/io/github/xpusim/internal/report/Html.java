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

/**
 * How a page's sections become HTML.
 *
 * @param facts those under the title, by their headings
 */
record Html(Manifest manifest, Map<String, String> facts, List<Section> sections) {
  private static final String NO_FONTS =
      "The charts are missing because this Java cannot draw text: install the FreeType and HarfBuzz"
          + " libraries (on Debian or Ubuntu, apt install libfreetype6 libharfbuzz0b), see that"
          + " the temporary folder is writable, and run again.";

  private record Fact(String heading, String text) {}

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
  String text(Map<String, String> pngs) {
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

    List<String> warnings = new ArrayList<>(Setup.notes(manifest, "warning"));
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
                "facts",
                    facts.entrySet().stream()
                        .map(fact -> new Fact(fact.getKey(), fact.getValue()))
                        .toList(),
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
    try (InputStream in = requireNonNull(Html.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
