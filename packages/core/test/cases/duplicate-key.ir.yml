schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }] }
  worker: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }], timout: 5 }
