id: pm-clear-docs
description: The PM starts a small, exact issue, and its acceptance criteria reach the developer.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "exit 0\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [sh test.sh] }
model:
  pm:
    - result:
        summary: One issue is triaged.
        effects:
          [
            {
              type: triage,
              item: 1,
              outcome: develop,
              reason: "One line in the README.",
              acceptance: [The README names its usage.],
            },
          ]
  developer:
    - require: The README names its usage.
      shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: The line is what the issue asks for., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - schedule: pm
  - schedule: pm
expect:
  issues:
    1:
      state: closed
      comments: [{ contains: ["Triage: `develop`", /agent developer], count: 1 }]
  pulls:
    2: { state: merged }
  runs: [{ workflow: developer, event: workflow_dispatch, count: 1 }]
  model_runs: [{ agent: pm, count: 1 }]
  decision_order: [pm_triage/develop, dispatch/requested, ci/passed, review/pass, merge_gate/merged, close/closed]
