schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  one: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }], result: { schema: review.v2 } }
  two: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }], result: { schema: { type: object, requierd: [score] } } }
