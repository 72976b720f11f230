package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.internal.policies.hami.Ascend;
import io.github.xpusim.internal.policies.hami.AscendChip;
import io.github.xpusim.internal.policies.hami.Cambricon;
import io.github.xpusim.internal.policies.hami.ChartReader;
import io.github.xpusim.internal.policies.hami.Hygon;
import io.github.xpusim.internal.policies.hami.Iluvatar;
import io.github.xpusim.internal.policies.hami.Installation;
import io.github.xpusim.internal.policies.hami.MetaxShared;
import io.github.xpusim.internal.policies.hami.MetaxWhole;
import io.github.xpusim.internal.policies.hami.Mthreads;
import io.github.xpusim.internal.policies.hami.Nvidia;
import io.github.xpusim.internal.policies.hami.Release;
import io.github.xpusim.internal.policies.hami.VendorRules;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.AllocatorType;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.PodDialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes {@code hami-2.5} known to scenarios. */
public final class Hami25Type implements AllocatorType<Hami25Settings> {
  @Override
  public String name() {
    return "hami-2.5";
  }

  @Override
  public String summary() {
    return "HAMi 2.5's scheduler for seven vendors' cards, set up from your Helm values.";
  }

  @Override
  public Class<Hami25Settings> settings() {
    return Hami25Settings.class;
  }

  @Override
  public Allocator create(Hami25Settings settings, Notes notes) {
    Installation installation = install(settings, notes);
    notes.inform(installation.describe());
    return new Hami25(installation);
  }

  @Override
  public Optional<PodDialect> defaultDialect() {
    return Optional.of(install(Hami25Settings.NONE, new NoteBook()).dialect());
  }

  private static Installation install(Hami25Settings settings, Notes notes) {
    ChartReader chart = new ChartReader(Release.V2_5, settings, notes);
    Nvidia nvidia = new Nvidia(chart.nvidia(ChartDefaults.MIG), 1, StrictMig.RULES);
    List<VendorRules> others = new ArrayList<>();
    List<AscendChip> table = chart.ascendTable(ChartDefaults.ASCEND);
    table.forEach(chip -> others.add(new Ascend(chip, table)));
    others.add(new Cambricon(chart.mluNames()));
    others.add(new Hygon(chart.dcuNames(), 1));
    others.add(
        new Iluvatar(chart.names("iluvatar", "iluvatarResource", "Core", ChartDefaults.ILUVATAR)));
    others.add(new Mthreads(chart.mthreadsNames()));
    others.add(new MetaxWhole(ClaimBuilder.METAX_WHOLE, chart.metaxWholeName()));
    others.add(new MetaxShared(chart.metaxSharedNames()));
    return chart.install(nvidia, others);
  }
}
