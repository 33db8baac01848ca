autonomy:
  level: auto-merge
ci:
  commands: [npm test]
risk:
  human_required_paths: [src/access.mjs, package.json, package-lock.json, .npmrc]
