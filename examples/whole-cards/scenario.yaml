name: whole-cards
description: >
  HAMi's binpack prefers the fullest node, even where a small job must break into an empty card there.
  If it preferred a node with room on a card that is already shared, would less be stranded in slivers,
  and would that be enough to shorten the waits?
seeds: 10
measure: {from: 1d, to: 7d}

cluster:
  pools:
    a100: {count: 12, devices: [{model: A100-80G, count: 8}]}

# Made-up demand.
workload:
  generate:
    span: 7d
    target_load: 0.85
    rhythm: flat
    classes:
      notebook: {weight: 70, queue: notebooks, devices: [0.2, 0.25, 0.5], duration: {median: 3h, p95: 12h}}
      training: {weight: 30, queue: training, devices: [1, 1, 2, 4], duration: {median: 2h, p95: 8h}}

policies:
  hami-binpack:
    allocator: &hami {type: hami-2.5, node_policy: binpack, gpu_policy: binpack}
  whole-cards:
    allocator: {type: whole-cards, base: *hami}
