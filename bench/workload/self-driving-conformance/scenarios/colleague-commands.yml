id: colleague-commands
description: A corrected command runs, also after 60 quiet days. Others' pull requests get a commit, or a patch if they are a fork's.
users: { owner: admin, colleague: write, visitor: read }
repo:
  files: { README.md: "# Demo\n" }
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: ["test ! -e broken"] }
model:
  planner: [{ result: { summary: Nothing to plan. } }]
  developer:
    - { shell: ["rm broken"], result: { summary: It removes the marker. } }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - advance_minutes: 90000
  - open_issue: { title: Plan }
  - comment: { item: 1, body: /agnet planner }
  - edit_comment: { item: 1, body: /agent planner }
    expect:
      model_runs: [{ agent: planner, count: 1 }]
      requests:
        [{ method: POST, contains: /reactions, count: 1 }, { method: PUT, contains: /enable, count: { min: 1 } }]
  - open_pull: { by: colleague, branch: theirs, title: Theirs, files: { broken: "yes\n", notes.txt: "Mine.\n" } }
  - review: { item: 2, state: comment, body: /agent developer }
    expect:
      branches: { theirs: { commits: 2, changed: [notes.txt] } }
      pulls: { 2: { state: open, comments: [{ contains: It is the pull request of colleague }] } }
  - open_pull: { by: visitor, fork: true, branch: mine, title: Mine, files: { broken: "yes\n" } }
  - comment: { item: 3, body: /agent developer }
expect:
  default_branch: untouched
  pulls: { 3: { changed: [broken], comments: [{ contains: ["git apply", "deleted file mode"], count: 1 }] } }
