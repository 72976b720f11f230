package io.github.xpusim.internal.tools.trace;

import io.github.xpusim.internal.core.text.Quantities;

/** An exporter of what pods really use of their cards. */
public enum UsageSource {
  /** HAMi's monitor, by its earlier names. */
  HAMI_OLD(
      "Device_utilization_desc_of_container",
      "vGPU_device_memory_usage_in_bytes",
      1,
      "podnamespace",
      "podname"),
  HAMI(
      "hami_container_device_utilization_ratio",
      "hami_vgpu_memory_used_bytes",
      1,
      "namespace",
      "pod"),
  /** It measures whole cards, so says nothing of a pod that shares one. */
  DCGM("DCGM_FI_DEV_GPU_UTIL", "DCGM_FI_DEV_FB_USED", Quantities.MIB, "namespace", "pod");

  final String percentMetric;
  final String memoryMetric;
  final long memoryUnitBytes;
  final String namespaceLabel;
  final String podLabel;

  UsageSource(
      String percentMetric,
      String memoryMetric,
      long memoryUnitBytes,
      String namespaceLabel,
      String podLabel) {
    this.percentMetric = percentMetric;
    this.memoryMetric = memoryMetric;
    this.memoryUnitBytes = memoryUnitBytes;
    this.namespaceLabel = namespaceLabel;
    this.podLabel = podLabel;
  }
}
