description: >
  How many nodes does packing save? For each HAMi policy, the fewest nodes on which 95% of jobs start
  within ten minutes. Use xpusim plan.
seeds: 3
measure: {from: 1d, to: 5d}

cluster:
  pools:
    a100: {count: 8, devices: [{model: A100-80G, count: 8}], price_per_hour: 20}   # an example price

workload:
  generate:
    span: 5d
    users: 100
    target_load: 0.6   # of these 8 nodes, whatever the plan tries
    rhythm: office
    classes:
      notebook: {weight: 5, devices: [0.25, 0.5], duration: {median: 2h, p95: 6h}}
      training: {weight: 2, devices: [1, 2, 4, 8], duration: {median: 2h, p95: 8h}}

policies:
  spread:
    allocator: {type: hami-2.5, node_policy: spread, gpu_policy: spread}
  hami-default:   # fills nodes, but spreads over a node's cards
    allocator: hami-2.5
  binpack:
    allocator: {type: hami-2.5, node_policy: binpack, gpu_policy: binpack}

plan:
  vary: {cluster.pools.a100.count: {from: 4, to: 40}}
  goals: {wait_p95_s: {max: 10m}}
