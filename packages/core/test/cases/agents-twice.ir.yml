schema: autonomy.ir.v1
targets: [gh-actions]
agents: { one: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }] } }
actors: { two: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }] } }
