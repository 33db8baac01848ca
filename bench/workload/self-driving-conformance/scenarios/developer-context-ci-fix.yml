id: developer-context-ci-fix
description: The next attempt is shown the failed check's name and the useful part of its log.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "seq 5000; grep -q Licence README.md || { echo FAIL: the README has no Licence line; seq 200; exit 1; }\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
    - require: ["Check `ci` failed", "FAIL: the README has no Licence line"]
      shell: ["echo Licence >> README.md"]
      result: { summary: Add the licence line., plan: It adds what the check asks for. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
expect:
  issues:
    1: { state: closed }
  default_branch:
    changed: [README.md]
  model_runs: [{ agent: developer, count: 2, absent: "\n2500\n" }]
  decisions: [{ kind: develop/completed, fields: { attempt.index: 2 }, matches: "sources.*ci:" }]
  decision_order: [ci/failed, develop/completed, ci/passed, merge_gate/merged]
