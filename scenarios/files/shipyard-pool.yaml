# A Batch Shipyard pool of one-card nodes, as `shipyard pool add` takes it.
pool_specification:
  id: renders
  vm_configuration:
    platform_image: {publisher: Canonical, offer: UbuntuServer, sku: 18.04-LTS}
  vm_size: STANDARD_NC6s_v3
  vm_count:
    dedicated: 2
    low_priority: 0
  max_tasks_per_node: 1
  autoscale:
    evaluation_interval: 00:05:00
    scenario:
      name: pending_tasks
      maximum_vm_count:
        dedicated: 20
        low_priority: 4
      bias_node_type: dedicated
