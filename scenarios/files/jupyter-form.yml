# A made-up Open OnDemand form for a Jupyter app on three clusters.
cluster: [elm, oak, pine]
form: [bc_account, node_type, gpu_size, num_cores, bc_num_hours]
attributes:
  node_type:
    widget: select
    label: Node type
    options:
      - ["CPU only", "cpu",
         data-hide-gpu-size: true, data-set-gpu-size: "whole",
         data-option-for-cluster-pine: false,
         data-max-num-cores-for-cluster-elm: 28, data-max-num-cores-for-cluster-oak: 48]
      - ["GPU", "gpu",
         data-max-num-cores-for-cluster-elm: 28, data-max-num-cores-for-cluster-oak: 24,
         data-max-num-cores-for-cluster-pine: 22]
      - ["Huge memory", "hugemem",
         data-hide-gpu-size: true, data-set-gpu-size: "whole",
         data-option-for-cluster-elm: false, data-option-for-cluster-pine: false,
         data-max-num-cores-for-cluster-oak: 80]
  gpu_size:
    widget: select
    label: GPU memory that you need
    options:
      - ["A quarter of a card", "quarter"]
      - ["Half a card", "half"]
      - ["A whole card", "whole"]
  num_cores:
    widget: number_field
    label: Cores
    value: 1
    min: 1
    required: true
  bc_num_hours:
    value: 2
    max: 12
