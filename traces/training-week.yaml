description: >
  The recipe of training-week.csv: a made-up week of training on NVIDIA cards, in the manner of the
  public traces. Most jobs are small and short, and a few gangs hold much of the card time.
workload:
  generate:
    span: 1w
    users: 30
    rate: 5/h
    rhythm: office
    classes:
      evaluation: {weight: 12, vendor: nvidia, devices: 1, cpu: 8, memory: 64Gi, duration: {median: 20m, p95: 3h}}
      finetune: {weight: 7, vendor: nvidia, devices: [2, 4, 8], cpu: 16, memory: 128Gi, duration: {median: 2h, p95: 8h, max: 1d}}
      pretrain: {weight: 0.5, vendor: nvidia, replicas: [2, 4], devices: 8, cpu: 96, memory: 768Gi, duration: {median: 5h, p95: 12h, max: 1d}}
