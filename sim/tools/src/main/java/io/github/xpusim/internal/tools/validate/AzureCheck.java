package io.github.xpusim.internal.tools.validate;

import static java.util.Objects.requireNonNull;

import io.github.xpusim.internal.core.text.Durations;
import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.core.text.Plurals;
import io.github.xpusim.internal.formats.cluster.VmSizes;
import io.github.xpusim.internal.policies.azure.shipyard.AutoscaleScenario;
import io.github.xpusim.internal.policies.azure.shipyard.ShipyardPool;
import io.github.xpusim.internal.tools.formula.FormulaFile;
import io.github.xpusim.spi.Tree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks a Shipyard pool file or an autoscale formula on its own. */
final class AzureCheck {
  private AzureCheck() {}

  static Verdict ofFormula(Path file) {
    NoteBook notes = new NoteBook();
    FormulaFile.check(file, notes);
    return Verdict.of(
        FileKind.FORMULA.phrase(),
        List.of("use it with: autoscale: {type: azure, formula_file: " + file.getFileName() + "}"),
        notes);
  }

  static Verdict ofPool(Path file, Tree content) {
    NoteBook notes = new NoteBook();
    ShipyardPool pool = ShipyardPool.read(content);
    VmSizes.Size size = new VmSizes(Map.of()).of(pool);
    if (pool.formula() == null) {
      pool.review(notes);
    } else {
      FormulaFile.check(file, notes);
    }
    String cards =
        size.devices().stream()
            .map(card -> ", " + card.count() + " x " + requireNonNull(card.model()).text())
            .collect(Collectors.joining());
    return Verdict.of(
        FileKind.SHIPYARD_POOL.phrase(),
        List.of(
            "each node: %s, %s vCPUs%s; %s, filled by %s"
                .formatted(
                    pool.vmSize().text(),
                    size.cpu().text(),
                    cards,
                    Plurals.count(pool.slots(), "task slot"),
                    pool.fill().word()),
            scaling(pool),
            "use it with: cluster: {pools: {batch: {shipyard: " + file.getFileName() + "}}}"),
        notes);
  }

  private static String scaling(ShipyardPool pool) {
    if (pool.formula() == null) {
      return "fixed at " + pool.count() + " nodes";
    }
    AutoscaleScenario scenario = pool.scenario();
    return "evaluated every "
        + Durations.describe((double) pool.interval().toMillis())
        + (scenario == null
            ? " by its own formula"
            : " by scenario "
                + scenario.name().word()
                + ", from "
                + pool.count()
                + " to "
                + scenario.maximum()
                + " nodes");
  }
}
