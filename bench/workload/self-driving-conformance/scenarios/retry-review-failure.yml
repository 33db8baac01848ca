id: retry-review-failure
description: A finding is sent back once, and the same finding again stops the work.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result:
        summary: The usage has no example.
        verdict: develop_retry
        risk: low
        findings: [{ rule: acceptance, message: Show a command., path: README.md, line: 2 }]
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  issues:
    1:
      labels: [human-required]
      comments: [{ contains: [review-repeated-failure, Show a command., "Next:"], count: 1 }]
  pulls:
    2: { state: open, statuses: { ci: success, agent-review: failure } }
  model_runs:
    - { agent: developer, count: 2 }
    - { agent: reviewer, count: 2 }
  decision_order: [review/develop_retry, develop/completed, review/develop_retry, escalation/review-repeated-failure]
