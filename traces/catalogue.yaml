# Public traces, for `xpusim trace fetch NAME`. docs/traces.md says how each is read.
#
# No address here has been tried. PAI's are its publisher's. The others are GitHub's raw addresses
# for the publisher's repository and path, at a fixed commit.

pai:
  description: Alibaba gpu-v2020, two months of 2020; about 1.26 million tasks, with card shares (147 MB)
  licence: CC BY 4.0
  cite: "MLaaS in the Wild: Workload Analysis and Scheduling in Large-Scale Heterogeneous GPU Clusters, NSDI 2022"
  use: unpack each file with 'tar xzf'; the trace is pai_task_table.csv, and the inventory pai_machine_spec.csv
  files: # The checksums are the publisher's.
    - url: https://aliopentrace.oss-cn-beijing.aliyuncs.com/v2020GPUTraces/pai_job_table.tar.gz
      sha256: 5aad7f7caac501136d14ed6a48e40546f825d7b0617a3a4f337e2348fe0a6cb0
    - url: https://aliopentrace.oss-cn-beijing.aliyuncs.com/v2020GPUTraces/pai_task_table.tar.gz
      sha256: cd1d6dc3215d2a8607ccf6b6dd952b5db776df86926c73259fea7c1499ac40e5
    - url: https://aliopentrace.oss-cn-beijing.aliyuncs.com/v2020GPUTraces/pai_group_tag_table.tar.gz
      sha256: 722fef30b7fb7aa50dabd79155614b5423a9d65cf45a9b26c590d57725423a14
    - url: https://aliopentrace.oss-cn-beijing.aliyuncs.com/v2020GPUTraces/pai_machine_spec.tar.gz
      sha256: cc0d38a4045af1b1af8179de8b1b54b1ddd995e6160d6d061a6b1000f1276c2d

gpu-v2025:
  description: Alibaba's recommendation serving; 23,871 instances over 31 days, of no card or one
  licence: none is stated; the repository allows use for research or study
  cite: GPU-Disaggregated Serving for Deep Learning Recommendation Models at Scale, NSDI 2025
  use: name the file as a trace, on nodes of at least 192 CPUs and 1000 GiB
  files: # The checksum was measured on a copy.
    - url: https://github.com/alibaba/clusterdata/raw/7a6c496e4f4b6ce6150be8f881cb051bf2abff42/cluster-trace-gpu-v2025/disaggregated_DLRM_trace.csv
      sha256: fb17bc4b3f412d5280f70f04a1bdf2adfc4429d1e61237a5b106e86206414295

philly:
  description: Microsoft's training cluster in 2017; 117,325 gang jobs (1.06 GB, or 6.6 GB unpacked)
  licence: CC BY 4.0
  cite: Analysis of Large-Scale Multi-Tenant GPU Clusters for DNN Training Workloads, USENIX ATC 2019
  use: unpack it with 'tar xzf'; the trace is cluster_job_log, and the inventory cluster_machine_list
  files: # The checksum is that in the repository's Git LFS pointer.
    - url: https://github.com/msr-fiddle/philly-traces/raw/29a1b87fa2d9ed80b83c9e3a37f3a88d382b031d/trace-data.tar.gz
      sha256: 2037ccf63a725a02be718b0e1aeee6142c90b7f62d0d849295120e9f6ba13d2c

helios:
  description: SenseTime's four clusters in 2020; 3,362,981 Slurm jobs (36 MB, or 343 MB unpacked)
  licence: CC BY 4.0
  cite: Characterization and Prediction of Deep Learning Workloads in Large-Scale GPU Datacenters, SC 2021
  use: unpack it with 'unzip'; each cluster's trace is data/NAME/cluster_log.csv
  files: # No SHA-256 is known.
    - url: https://github.com/S-Lab-System-Group/HeliosData/raw/159f0caeec16600b9b6017862952a36aae01c43f/data.zip
      git_blob: 1a48d5e0fb816fe9bbf1ad7086e7dec90923e5c6

acme:
  description: Shanghai AI Lab's two language-model clusters in 2023; 880,740 gang jobs
  licence: CC BY 4.0
  cite: Characterization of Large Language Model Development in the Datacenter, NSDI 2024
  use: name either file as a trace
  files: # No SHA-256 is known.
    - url: https://github.com/InternLM/AcmeTrace/raw/6d6ac9cd15f3b01151ac6ba00ecddd9156f0dc73/data/job_trace/trace_seren.csv
      git_blob: 3133535311d36ecc404d4446e129036a1057c6f2
    - url: https://github.com/InternLM/AcmeTrace/raw/6d6ac9cd15f3b01151ac6ba00ecddd9156f0dc73/data/job_trace/trace_kalos.csv
      git_blob: 6e6c11a6308e403a2b75f3dec2d9cf48263c1a52

openb:
  description: Alibaba gpu-v2023; 8,152 pods with card shares, and their nodes
  licence: Apache-2.0
  cite: "Beware of Fragmentation: Scheduling GPU-Sharing Workloads with Fragmentation Gradient Descent, USENIX ATC 2023"
  use: name the pod list as a trace, and a node list as the inventory
  files: # The checksums were measured on copies.
    - url: https://github.com/hkust-adsl/kubernetes-scheduler-simulator/raw/8f3d6417353c5083c6d56617f255fadd8dc306bc/data/csv/openb_pod_list_default.csv
      sha256: 1ee7ed79c27a3b0861cda8ddba86a004c6aba904caafa329a76ae93ca63834a8
    - url: https://github.com/hkust-adsl/kubernetes-scheduler-simulator/raw/8f3d6417353c5083c6d56617f255fadd8dc306bc/data/csv/openb_node_list_gpu_node.csv
      sha256: 2beca64b4d3dfa342036a34b56a495c6cef9225db836c81f541282cb1df320b5
    - url: https://github.com/hkust-adsl/kubernetes-scheduler-simulator/raw/8f3d6417353c5083c6d56617f255fadd8dc306bc/data/csv/openb_node_list_all_node.csv
      sha256: 5a85c2af79c66a1efff8bbcbda430400aae56d8431370d738480967e1a9c6b15
