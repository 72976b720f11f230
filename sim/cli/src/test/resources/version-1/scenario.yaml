# Format version 1, with the results that release 0.1.0 wrote for it. Change neither.
version: 1
name: version-1
description: Does a folder of the first format still open?
checkpoint_interval: 5m
cluster:
  pools:
    owned: {count: 2, cpu: 16, memory: 64Gi, devices: [{model: T4, count: 2}], purchase_price: 9000, lifetime: 5y}
    rented:
      devices: [{model: T4, count: 2}]
      price_per_hour: 2
      boot_time: 5m
      autoscale: {type: demand, max: 1}
quotas: {lab: {devices: 2}}
workload: {trace: jobs.csv}
policies:
  preempting: {allocator: hami-2.5, queue: {type: kubernetes, preempt: true}}
  strict: {queue: fifo}
