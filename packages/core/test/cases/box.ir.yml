schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }] }
policy:
  box:
    our_own_data: { anything: true }
    autonomy: { max_develop_attemps: 2, our_own_key: 1 }
    rsik: { human_required_paths: [infra] }
    merge: { maintainer_block_labels: hold }
    planner: { enabled: true, labels: [ours], dashboard: 1, paused: true }
