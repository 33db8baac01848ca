id: quality-repeated-bad-approach
description: A repeated failure stops the work with attempts to spare. A maintainer's command gets the last one, and no more.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "grep -q Licence README.md || { echo FAIL: the README has no Licence line; exit 1; }\n"
  policy:
    autonomy: { level: auto-merge, max_develop_attempts: 3, max_ci_retries: 5 }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
    expect:
      issues:
        1:
          labels: [human-required]
          comments: [{ contains: ["**Stopped: `ci-repeated-failure`", in the same way twice], count: 1 }]
      model_runs: [{ agent: developer, count: 2 }]
      decisions: [{ kind: escalation/ci-repeated-failure, matches: "failure_signature: ci:", count: 1 }]
  - comment: { item: 1, body: /agent developer Try once more. }
  - comment: { item: 1, body: /agent developer And again. }
expect:
  default_branch: untouched
  issues:
    1: { labels: [human-required] }
  model_runs: [{ agent: developer, count: 3 }]
  decisions: [{ kind: escalation/budget-exhausted, contains: All 3 develop attempts, count: 1 }]
