schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  typo: &agent { behavior: develper, capabilities: [], triggers: [{ dispatch: true }] }
  blank: { <<: *agent, behavior: blank }
  script: { <<: *agent, behavior: scripts/absent.mjs }
  python: { <<: *agent, behavior: triage.py }
resources:
  - doc/guide.md
  - docs/*.md
