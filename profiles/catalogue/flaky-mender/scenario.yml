id: flaky-mender
description: A flaky check starts the mender with its log. Without one, the schedule calls no model.
profile: .
repo:
  files: { test/run.sh: "true\n" }
  policy: { ci: { commands: [sh test/run.sh] } }
model:
  flaky-mender:
    - require: [the port was busy]
      shell: ["echo true > test/run.sh"]
      result: { summary: Use a free port. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - schedule: flaky-mender
    expect: { model_runs: [] }
  - push:
      files: { test/run.sh: "test -e ~/ran && exit; touch ~/ran; echo the port was busy; exit 1\n" }
  # People's pushes are checked once for each sweep, and no event tells that a check is flaky.
  - schedule: autonomy-control
  - schedule: flaky-mender
expect:
  pulls: { 1: { state: open, changed: [test/run.sh], statuses: { ci: success } } }
