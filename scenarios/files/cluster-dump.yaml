# A made-up cluster, in the form that `kubectl get nodes,pods -A -o yaml` prints, with most fields cut.
apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    labels:
      node-role.kubernetes.io/control-plane: ""
    name: control
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/control-plane
  status:
    allocatable: {cpu: "8", memory: 32Gi}
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      hami.io/node-nvidia-register: 'GPU-1a,10,23028,100,NVIDIA-NVIDIA A10,0,true,0,hami-core:GPU-1b,10,23028,100,NVIDIA-NVIDIA A10,0,true,1,hami-core:GPU-1c,10,23028,100,NVIDIA-NVIDIA A10,0,true,2,hami-core:GPU-1d,10,23028,100,NVIDIA-NVIDIA A10,0,true,3,hami-core:'
    labels:
      gpu: "on"
    name: gpu-1
  spec: {}
  status:
    allocatable: {cpu: 63500m, memory: 250Gi, nvidia.com/gpu: "40"}
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      hami.io/node-nvidia-register: 'GPU-2a,10,23028,100,NVIDIA-NVIDIA A10,0,true,0,hami-core:GPU-2b,10,23028,100,NVIDIA-NVIDIA A10,0,true,1,hami-core:GPU-2c,10,23028,100,NVIDIA-NVIDIA A10,0,true,2,hami-core:GPU-2d,10,23028,100,NVIDIA-NVIDIA A10,0,true,3,hami-core:'
    labels:
      gpu: "on"
    name: gpu-2
  spec: {}
  status:
    allocatable: {cpu: 63500m, memory: 250Gi, nvidia.com/gpu: "40"}
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      hami.io/node-nvidia-register: 'GPU-3a,10,23028,100,NVIDIA-NVIDIA A10,0,true,0,hami-core:GPU-3b,10,23028,100,NVIDIA-NVIDIA A10,0,true,1,hami-core:GPU-3c,10,23028,100,NVIDIA-NVIDIA A10,0,true,2,hami-core:GPU-3d,10,23028,100,NVIDIA-NVIDIA A10,0,true,3,hami-core:'
    labels:
      gpu: "on"
    name: gpu-3
  spec: {}
  status:
    allocatable: {cpu: 63500m, memory: 250Gi, nvidia.com/gpu: "40"}
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      hami.io/node-nvidia-register: 'GPU-4a,10,23028,100,NVIDIA-NVIDIA A10,0,true,0,hami-core:GPU-4b,10,23028,100,NVIDIA-NVIDIA A10,0,true,1,hami-core:GPU-4c,10,23028,100,NVIDIA-NVIDIA A10,0,true,2,hami-core:GPU-4d,10,23028,100,NVIDIA-NVIDIA A10,0,true,3,hami-core:'
    labels:
      gpu: "on"
    name: gpu-4
  spec:
    unschedulable: true
  status:
    allocatable: {cpu: 63500m, memory: 250Gi, nvidia.com/gpu: "40"}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      hami.io/vgpu-devices-allocated: GPU-1a,NVIDIA,5000,20:;
    name: embed-0
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
    nodeName: gpu-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      hami.io/vgpu-devices-allocated: GPU-1c,NVIDIA,5000,20:;
    name: embed-1
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
    nodeName: gpu-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      hami.io/vgpu-devices-allocated: GPU-1d,NVIDIA,5000,20:;
    name: rerank-0
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
    nodeName: gpu-1
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      hami.io/vgpu-devices-allocated: GPU-2b,NVIDIA,5000,20:;
    name: rerank-1
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
    nodeName: gpu-2
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      hami.io/vgpu-devices-allocated: GPU-2d,NVIDIA,5000,20:;
    name: ocr-0
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
    nodeName: gpu-2
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      hami.io/vgpu-devices-allocated: GPU-3d,NVIDIA,5000,20:;
    name: ocr-1
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
    nodeName: gpu-3
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    name: ocr-2
    namespace: serving
  spec:
    containers:
    - resources:
        limits: {cpu: "2", memory: 8Gi, nvidia.com/gpu: "1", nvidia.com/gpucores: "20", nvidia.com/gpumem: 5k}
  status:
    phase: Pending
kind: List
metadata:
  resourceVersion: ""
