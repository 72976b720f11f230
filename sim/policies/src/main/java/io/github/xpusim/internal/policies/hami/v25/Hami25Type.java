package io.github.xpusim.internal.policies.hami.v25;

import io.github.xpusim.internal.core.text.NoteBook;
import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.AllocatorType;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.PodDialect;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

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
    Installation installation = new InstallationReader(settings, notes).read();
    notes.inform(describe(installation));
    return new Hami25(installation);
  }

  @Override
  public Optional<PodDialect> defaultDialect() {
    return Optional.of(
        new InstallationReader(Hami25Settings.NONE, new NoteBook()).read().dialect());
  }

  private static String describe(Installation installation) {
    Nvidia.Capacity capacity = installation.nvidia().capacity;
    Set<String> disabled = installation.disabled().keySet();
    return String.format(
        Locale.ROOT,
        "HAMi 2.5 runs with node policy %s and GPU policy %s. NVIDIA cards have split count %d,"
            + " memory scaling %s, core scaling %s and core policy %s. %s.",
        word(installation.policy().amongNodes()),
        word(installation.policy().amongCards()),
        capacity.splitCount(),
        plain(capacity.memoryScaling()),
        plain(capacity.coreScaling()),
        word(installation.nvidia().corePolicy),
        disabled.isEmpty()
            ? "Every vendor is enabled"
            : "Support is off for " + String.join(" and ", disabled));
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
