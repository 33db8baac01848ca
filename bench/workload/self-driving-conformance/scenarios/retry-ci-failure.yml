id: retry-ci-failure
description: A failing check is retried once, and the same failure again stops the work.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "echo $(date +%T) $PWD/README.md lacks a licence; exit 1\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  issues:
    1:
      labels: [human-required]
      comments: [{ contains: [ci-repeated-failure, lacks a licence, "Next:"], count: 1 }]
  pulls:
    2: { state: open, statuses: { ci: failure } }
  jobs: [{ job: autonomy-checks/verify, conclusion: failure, count: 2 }]
  model_runs:
    - { agent: developer, count: 2 }
    - { agent: reviewer, count: 0 }
  decision_order: [ci/failed, dispatch/requested, develop/completed, ci/failed, escalation/ci-repeated-failure]
