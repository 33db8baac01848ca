id: oss-testbed-independent-push
description: The testbed is pushed as a repository of its own. Its check, seed script and workflows work from there.
repo: { from: ../../../../examples/testbed, install: false }
model:
  developer:
    - shell: ["echo It is closed on public holidays. >> docs/hours.md"]
      result: { summary: Mention public holidays. }
  reviewer:
    - result: { summary: It does what the issue asks., verdict: pass, risk: low }
steps:
  - cli: { args: [init], push: true }
  - cli: { args: [provision] }
  - cli: { args: [doctor], output: { matches: "\\nReady" } }
  - shell:
      run: sh check.sh && node seed.mjs {{repo}} && node seed.mjs {{repo}}
      output: { contains: ["#1 Say that", "#2 The page", "#3 Raise"] }
    expect: { issue_count: 3 }
  - comment: { item: 1, body: /agent developer }
expect:
  issues:
    1: { state: closed }
  pulls:
    4: { state: merged, changed: [docs/hours.md], statuses: { ci: success, agent-review: success } }
  jobs:
    - { job: autonomy-checks/verify, conclusion: success, contains: sh check.sh }
