description: >
  Cloud nodes take eight minutes to boot. How many should we keep warm, and how long should an empty
  one stay, so that 95% of jobs start within two minutes at the least cost? Use xpusim plan.
seeds: 3
measure: {from: 1d, to: 4d}

cluster:
  pools:
    cloud:
      devices: [{model: T4, count: 4}]
      price_per_hour: 4   # an example
      boot_time: 8m
      autoscale: {type: demand, max: 30, interval: 1m}

workload:
  generate:
    span: 4d
    users: 80
    rate: 10/h
    rhythm: office
    classes:
      experiment: {devices: [1, 1, 2], duration: {median: 40m, p95: 3h}}

plan:
  vary:
    cluster.pools.cloud.autoscale.min: {from: 0, to: 12, step: 2}
    cluster.pools.cloud.autoscale.idle_time: [5m, 30m, 1h, 2h, 4h, 8h]
  goals:
    wait_p95_s: {max: 2m}
