id: green-revert
description: A merge that breaks the default branch is reverted with no model, and merges wait until a maintainer resumes them.
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    # It fails only once the file has landed, as a release check may.
    ci: { commands: ["test ! -e fragile || ! git log -1 --format=%B | grep Decision-Log"] }
model:
  developer:
    - { item: 1, shell: ["touch fragile"], result: { summary: Fragile. } }
    - { item: 2, shell: ["echo Usage >> README.md"], result: { summary: Add a usage line. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add a file }
  - open_issue: { title: Add usage }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
    expect:
      default_branch: { files: { fragile: null } }
      issues:
        { 1: { state: open, comments: [{ contains: ["#3 broke `main`", "resume merges", "exited with code 1"] }] } }
      pulls: { 4: { state: merged, title: 'Revert "Add a file"' } }
      model_runs: [{ count: 2 }]
  - cli: { args: [why, 1], output: { contains: "reverted by #4" } }
  - dispatch: { workflow: developer, inputs: { issue_number: 2 } }
    expect: { pulls: { 5: { state: open, comments: [{ contains: suspended }] } } }
  - comment: { item: 2, body: /agent resume merges }
    expect: { pulls: { 5: { state: merged } } }
  - comment: { item: 5, body: /agent revert }
expect:
  default_branch: { changed: [] }
  pulls: { 6: { state: merged } }
  model_runs: [{ count: 4 }]
