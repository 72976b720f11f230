description: >
  The recipe of inference-day.csv: a made-up day of notebooks and inference servers, which ask for
  parts of any vendor's card and use less than they ask for.
workload:
  generate:
    span: 1d
    users: 40
    rate: 10/h
    rhythm: office
    classes:
      notebook: {weight: 3, kind: service, devices: [0.1, 0.25], cpu: 2, memory: 8Gi, core_usage: 5, duration: {median: 2h, p95: 8h}}
      inference:
        kind: service
        devices: [0.25, 0.5, 1]
        cpu: 4
        memory: 16Gi
        core_usage: {of_request: {min: 30%, max: 80%}}
        duration: {median: 6h, p95: 1d}
