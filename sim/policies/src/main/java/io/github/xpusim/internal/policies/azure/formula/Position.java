package io.github.xpusim.internal.policies.azure.formula;

/** A place in a formula's text. Both numbers count from 1. */
public record Position(int line, int column) {
  /** As the service writes it. */
  @Override
  public String toString() {
    return "Line " + line + ", Col " + column;
  }
}
