# What the agents may do in this repository.
autonomy:
  # Until the first live runs are on record, a maintainer approves every merge.
  level: develop-only
  intake: ready

ci:
  commands: [npm test, npm run lint, npm run typecheck]
  # The integration tests need outside programs, which this workflow installs.
  workflows: [ci.yml]

merge:
  after_merge: [ci.yml]

risk:
  human_required_paths:
    # What is installed, built and checked.
    - "**/package.json"
    - "{pnpm-lock.yaml,pnpm-workspace.yaml,biome.json,vitest.config.ts,tsconfig*.json}"
    - "{.ci,scripts}/**"
    # What grants authority or spends money in every installation.
    - "packages/{gates,runtime,host-github,substrate-github}/**"
    - "services/agent-model-proxy/**"
    - "profiles/**"
    # What would notice if those were weakened.
    - "packages/scenarios/src/invariants/**"
    - "bench/workload/self-driving-conformance/**"
