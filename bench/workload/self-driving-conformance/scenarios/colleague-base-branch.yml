id: colleague-base-branch
description: >-
  Agents work on `merge.base_branch` under the default branch's rules. A trusted bot's finding goes to the developer
  unasked, with the code that it meant.
repo:
  files: { README.md: "# Demo\n", AGENTS.md: The rule of main., test.sh: "exit 0\n", .changeset/config.json: "{}" }
  policy:
    autonomy: { level: auto-merge, trusted_bots: ["critic[bot]"] }
    merge: { base_branch: develop }
    ci: { commands: [sh test.sh] }
users: { owner: admin, "critic[bot]": write }
model:
  developer:
    - require: [The rule of main., a new file in `.changeset/`]
      shell: ["echo Teh usage >> README.md"]
      result: { summary: Add a usage line. }
    - require: [A typo., +Teh usage]
      shell: ["sed -i s/Teh/The/ README.md"]
      result: { summary: Add a usage line. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - push: { branch: develop, files: { README.md: "# Next\n", AGENTS.md: The rule of develop. } }
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
    until: reviewer/work
  - review:
      by: "critic[bot]"
      item: 2
      state: comment
      body: One finding.
      comments: [{ path: README.md, line: 2, body: A typo. }]
expect:
  default_branch: untouched
  issues: { 1: { state: closed } }
  pulls: { 2: { state: merged, base: develop } }
  branches: { develop: { files: { README.md: "# Next\nThe usage\n" } } }
  model_runs: [{ agent: developer, count: 2, absent: The rule of develop. }]
