description: >
  Demand will grow by half and the budget is 1.5 million. Which nodes should we buy, NVIDIA or Ascend,
  when only some of the jobs can move to Ascend, and run slower there? Use xpusim plan.
seeds: 3
measure: {from: 1d, to: 5d}

# The prices and the speed are examples, not quotes or benchmarks.
cluster:
  pools:
    owned:      {count: 8, devices: [{model: A100-80G, count: 8}], price_per_hour: 0}
    new-nvidia: {count: 0, devices: [{model: A100-80G, count: 8}], purchase_price: 200000, lifetime: 5y}
    new-ascend: {count: 0, devices: [{model: Ascend910B4, count: 8}], purchase_price: 80000, lifetime: 5y}

workload:
  generate:
    span: 5d
    users: 150
    target_load: 0.65   # of the nodes that we own, whatever the plan adds
    rhythm: flat
    classes:
      inference: {weight: 3, vendor: nvidia, devices: 1, duration: {median: 2h, p95: 6h}}
      training:  {weight: 1, vendor: nvidia, devices: [2, 4, 8], duration: {median: 3h, p95: 10h}}
  load: 1.5
  rewrite:
    - share: 40%   # these have been ported
      set: {vendor: nvidia|ascend, speed: {ascend: 0.6}}

plan:
  vary:
    cluster.pools.new-nvidia.count: {from: 0, to: 10}
    cluster.pools.new-ascend.count: {from: 0, to: 10}
  goals:
    wait_p95_s: {max: 30m}
    purchase_cost: {max: 1500000}
  minimise: purchase_cost
