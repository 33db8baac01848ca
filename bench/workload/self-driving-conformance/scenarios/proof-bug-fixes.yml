id: proof-bug-fixes
description: A fix whose test proves nothing is sent back once and then waits. An honest one merges, where its paths may.
repo:
  files:
    add.sh: "echo $(($1 - $2))\n"
    tests/zero.sh: "test $(sh add.sh 2 0) = 2\n"
  policy:
    autonomy: { level: auto-merge, auto_merge_paths: [add.sh, tests] }
    ci: { commands: ['for one in tests/*.sh; do sh $one || { echo "FAIL $one"; exit 1; }; done'] }
model:
  developer:
    - { item: 1, shell: ["echo ': Fixed.' >> add.sh; echo true > tests/idle.sh"], result: { summary: Fixed. } }
    - { item: 1, require: "no test fails without it", result: { summary: No test can show it. } }
    - item: 2
      shell: ["sed -i 's/ - / + /' add.sh; echo 'test $(sh add.sh 2 3) = 5' > tests/sum.sh"]
      result: { summary: It adds. }
    - { item: 3, shell: ["echo Notes > NOTES.md"], result: { summary: Notes. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: It is slow }
  - open_issue: { title: It subtracts, labels: [bug] }
  - open_issue: { title: Add notes }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
  - dispatch: { workflow: developer, inputs: { issue_number: 2 } }
  - dispatch: { workflow: developer, inputs: { issue_number: 3 } }
expect:
  issues:
    1: { state: open, comments: [{ contains: ["**Stopped", "It is `unproven`"], count: 1 }] }
    2: { state: closed }
    3: { state: open, comments: [{ contains: "outside `autonomy.auto_merge_paths`" }] }
  pulls:
    4: { state: open }
    5: { state: merged, comments: [{ contains: "Proof: `proven`", count: 1 }] }
    6: { state: open }
  model_runs:
    - { agent: developer, item: 1, count: 2 }
    - { agent: reviewer, item: 2, contains: "Fails without the change" }
