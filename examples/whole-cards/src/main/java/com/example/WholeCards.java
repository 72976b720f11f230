package com.example;

import io.github.xpusim.spi.Allocator;
import io.github.xpusim.spi.AllocatorType;
import io.github.xpusim.spi.NodeScore;
import io.github.xpusim.spi.Notes;
import io.github.xpusim.spi.Setting;

/** HAMi's rules, with a node score that keeps cards and nodes empty for the jobs that need them. */
public final class WholeCards implements AllocatorType<WholeCards.Settings> {
  /** Its keys in a scenario. */
  public record Settings(
      @Setting(value = "whose rules it keeps", fallback = "hami-2.5") Allocator base,
      @Setting(value = "what it costs to break into an empty card", fallback = "100")
          double penalty) {}

  @Override
  public Allocator create(Settings settings, Notes notes) {
    NodeScore score =
        (request, before, after) -> {
          int opened = before.emptyCards() - after.emptyCards();
          return -settings.penalty() * opened - after.emptyCards();
        };
    return settings.base().scoredBy(score);
  }

  @Override
  public String name() {
    return "whole-cards";
  }

  @Override
  public String summary() {
    return "Picks the node where a job breaks into the fewest empty cards, then the one with fewest left.";
  }

  @Override
  public Class<Settings> settings() {
    return Settings.class;
  }
}
