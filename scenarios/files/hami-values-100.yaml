# Helm values that all but switch off HAMi's limits. The rest is as in the chart.
devicePlugin:
  deviceSplitCount: 100
  deviceMemoryScaling: 100
  deviceCoreScaling: 100
