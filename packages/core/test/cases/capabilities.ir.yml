schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  worker:
    behavior: developer
    triggers: [{ dispatch: true }]
    capabilities:
      - task:converse
      - code:merge
      - tasks:author@bugs
      - agent:launch@wroker
      - agent:cancel@
