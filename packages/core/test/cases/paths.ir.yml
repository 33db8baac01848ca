schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  developer:
    behavior: ../elsewhere/run.mjs
    capabilities: [code:propose@../other]
    triggers: [{ dispatch: true }]
    kind: human
resources:
  - ../secret.txt
  - /notes.md
  - docs\guide.md
  - .git/hooks/pre-commit
