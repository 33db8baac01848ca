schema: autonomy.ir.v1
targets: [gh-actions]
agents:
  developer: { behavior: developer, capabilities: [], triggers: [{ dispatch: true }] }
resources:
  - docs/guide.md
  - docs/GUIDE.md
  - .github/workflows/developer.yml
  - .open-autonomy/policy.yml
