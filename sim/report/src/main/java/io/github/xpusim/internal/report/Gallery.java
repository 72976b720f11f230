package io.github.xpusim.internal.report;

import io.github.xpusim.internal.formats.results.Folders;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.ChartEncoder;
import org.knowm.xchart.internal.chartpart.IChart;

/** Draws plots into their files. */
final class Gallery {
  /** Pixels to a chart's point, so that text stays sharp on dense screens and on paper. */
  private static final double DENSITY = 1.5;

  private Gallery() {}

  /**
   * Writes each plot as PNG and SVG.
   *
   * @return the PNGs in Base64, by name; none if this Java cannot draw text
   */
  static Map<String, String> draw(List<Plot> plots, Path folder) throws IOException {
    Optional<Charts> charts = Fonts.load().map(Charts::new);
    if (charts.isEmpty()) {
      return Map.of();
    }
    Files.createDirectories(folder);
    return plots.parallelStream()
        .collect(Collectors.toMap(Plot::name, plot -> draw(charts.get(), plot, folder)));
  }

  private static String draw(Charts charts, Plot plot, Path folder) {
    try {
      byte[] png = png(charts.of(plot));
      Folders.replace(folder.resolve(plot.name() + ".png"), png);
      Folders.replace(
          folder.resolve(plot.name() + ".svg"), ChartEncoder.getBytes(charts.of(plot), "svg"));
      return Base64.getEncoder().encodeToString(png);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] png(IChart chart) throws IOException {
    BufferedImage image =
        new BufferedImage(
            (int) (chart.getWidth() * DENSITY),
            (int) (chart.getHeight() * DENSITY),
            BufferedImage.TYPE_3BYTE_BGR);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(DENSITY, DENSITY);
    chart.paint(graphics, chart.getWidth(), chart.getHeight());
    graphics.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    }
    return bytes.toByteArray();
  }
}
