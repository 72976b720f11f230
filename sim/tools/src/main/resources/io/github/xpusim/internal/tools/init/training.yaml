# Every number here is a guess. Put in your own, starting with the lines marked "yours".
version: 1
description: Short experiments and multi-node training share a cluster. Which queue serves both?
seeds: 5                      # each seed draws other jobs, which tells a difference from noise
measure: {from: 3d, to: 4w}   # after three days to fill up

cluster:
  pools:                      # yours; `xpusim list` has the models of card
    gpu: {count: 16, cpu: 96, memory: 1Ti, devices: [{model: A100-80G, count: 8}]}

workload:
  generate:
    span: 4w
    users: 40                 # yours
    rate: 4/h                 # yours; the mean over days and nights
    rhythm: office
    classes:                  # yours; a weight is a share of the jobs, and a list is a choice
      experiment: {weight: 70, devices: [1, 1, 2], duration: {median: 1h, p95: 8h, max: 12h}, time_limit: 12h}
      finetune: {weight: 26, devices: [4, 8], duration: {median: 4h, p95: 16h, max: 1d}, time_limit: 1d}
      pretrain:               # its replicas start together or not at all
        {weight: 4, devices: 8, replicas: [2, 4], duration: {median: 8h, p95: 1d, max: 2d}, time_limit: 2d}

policies:                     # the first is the baseline
  kubernetes: {queue: kubernetes}   # whatever fits goes ahead, so large jobs can starve
  fifo: {queue: fifo}               # nothing passes the first job
  backfill: {queue: easy}           # a job may pass if its time limit does not delay the first

# `xpusim plan` finds the fewest nodes with which 95% of the jobs start within two hours.
plan:
  vary: {cluster.pools.gpu.count: {from: 4, to: 48}}
  goals: {wait_p95_s: {max: 2h}}
  minimise: cluster.pools.gpu.count
