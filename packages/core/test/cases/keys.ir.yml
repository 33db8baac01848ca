schema: autonomy.ir.v2
target: [gh-actions]
agents:
  developer:
    behaviour: developer
    capabilities: [tasks:converse]
    model: opus
    triggers:
      - { dispatch: true, parms: { REF: subject.ref } }
  reviewer:
    behavior: reviewer
policy: { max_concurrent: 2 }
