schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker: &worker { behavior: developer, capabilities: [], triggers: [{ dispatch: true }] }
  Worker: *worker
  code-review: *worker
  code_review: *worker
  pause: *worker
  autonomy-control: *worker
  ../escape: *worker
  my agent: *worker
  nul: *worker
