id: fleet-fresh-install
description: In a clean repository, init installs everything, doctor names what is missing, and provision makes it ready.
repo:
  install: false
  files: { README.md: "# Demo\n", test.sh: "grep -q Demo README.md\n" }
  variables: { MODEL_PROXY_URL: null }
  settings: { actions_can_create_pulls: false }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line }
  reviewer:
    - result: { summary: Fine, verdict: pass, risk: low }
steps:
  - cli:
      args: [init]
      push: true
      output: { contains: [bash test.sh, .github/workflows/developer.yml, .open-autonomy/runtime/] }
  - cli: { args: [compile, self-driving, gh-actions, ., --check] }
  - cli: { args: [doctor], exit_code: 1, output: { contains: [MODEL_PROXY_URL, pull requests, Not ready] } }
  - cli: { args: [provision, --proxy-url, "{{proxy_url}}"] }
  - cli: { args: [doctor], output: { matches: "\\nReady" } }
  - dispatch: { workflow: autonomy-preflight }
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
expect:
  runs: [{ workflow: autonomy-preflight, conclusion: success, count: 1 }]
  artifacts: [{ workflow: autonomy-preflight, file: report.md, contains: Ready }]
  jobs: [{ job: autonomy-checks/verify, conclusion: success, contains: bash test.sh }]
  # A fresh installation leaves each merge to a maintainer.
  pulls:
    2: { state: open, statuses: { ci: success } }
  decisions: [{ kind: review/pass, pr: 2 }]
