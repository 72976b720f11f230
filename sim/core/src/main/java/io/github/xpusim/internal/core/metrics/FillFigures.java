package io.github.xpusim.internal.core.metrics;

import io.github.xpusim.internal.core.packing.FillCurve;
import java.util.List;

/**
 * All that was measured in a packing experiment.
 *
 * @param summary the state after the last job; figures that need a clock are left out
 */
public record FillFigures(
    Figures summary, List<FillCurve.Point> curve, List<RunFigures.Unserved> unserved) {}
