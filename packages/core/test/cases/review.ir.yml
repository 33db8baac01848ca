schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  both: &agent
    behavior: developer
    triggers: [{ dispatch: true }]
    capabilities: [code:propose, code:review]
    review: both
  typo: { <<: *agent, capabilities: [code:propose], review: bystandr }
  unqualified: { <<: *agent, capabilities: [code:propose], review: bystander }
  bystander: { <<: *agent, capabilities: [], review: both }
