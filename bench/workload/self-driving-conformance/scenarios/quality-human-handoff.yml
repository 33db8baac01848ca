id: quality-human-handoff
description: An agent that meets an ambiguity asks for a decision, and goes on with the answer. Going back to an earlier change stops it.
repo:
  files:
    README.md: "# Demo\n"
    test.sh: "grep -q Licence README.md || { echo FAIL: the README has no Licence line; exit 1; }\n"
  policy:
    autonomy: { level: auto-merge, max_develop_attempts: 4 }
    ci: { commands: [sh test.sh] }
model:
  developer:
    - result:
        summary: The issue can be read in two ways.
        escalate: { reason: Usage could mean the CLI or the library., ask: Which one is meant? }
    - require: The CLI.
      shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line. }
    - shell: ["touch notes.md"]
      result: { summary: Add notes. }
    - shell: ["rm notes.md"]
      result: { summary: Take the notes out again. }
steps:
  - open_issue: { title: Add usage, body: One line in the README. }
  - comment: { item: 1, body: /agent developer }
    expect:
      pull_count: 0
      issues:
        1:
          labels: [human-required]
          comments: [{ contains: ["**Stopped:", Which one is meant?, /agent answer], count: 1 }]
  - comment: { item: 1, body: /agent answer The CLI. }
  - comment: { item: 1, body: /agent developer }
expect:
  default_branch: untouched
  issues:
    1:
      labels: [human-required]
      comments: [{ contains: ["**Stopped:", went back to a change, Decide whether], count: 1 }]
  decision_order:
    [escalation/human-required, control/answered, publish/accepted, publish/rejected, escalation/human-required]
