id: a-real-week
description: People use GitHub in the ordinary way. No schedule fires, and nobody gives a command.
users: { owner: admin, contributor: read, "renovate[bot]": write }
repo:
  files:
    add.sh: "echo $(($1 - $2))\n"
    tests/zero.sh: "test $(sh add.sh 2 0) = 2\n"
    requirements.txt: "left==1.2.3\n"
    tests/uses.sh: 'grep -q "$(cat uses.txt)" requirements.txt'
    uses.txt: "left==1"
  policy:
    autonomy: { level: develop-only, max_develop_attempts: 1 }
    ci:
      commands: ['for one in tests/*.sh; do sh $one || { echo "FAIL $one"; exit 1; }; done']
      required_checks: [ci, preview]
model:
  pm:
    - result: { summary: Triaged., effects: [{ type: triage, item: 1, outcome: develop, reason: It is clear. }] }
    - result: { summary: Triaged., effects: [{ type: triage, item: 3, outcome: develop, reason: It is clear. }] }
  developer:
    - item: 1
      shell: ["sed -i 's/ - / + /' add.sh; echo 'test $(sh add.sh 2 3) = 5' > tests/sum.sh"]
      result: { summary: It adds. }
    - item: 1
      require: ["Nearly there.", "`add.sh:1`", "```suggestion", "Comments to answer"]
      shell: ["echo '# Prints the sum.' >> add.sh"]
      result: { summary: It now says what it does. }
    - item: 5
      require: FAIL tests/uses.sh
      shell: ["printf left==2 > uses.txt"]
      result: { summary: It follows the new version. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: It subtracts, body: "`sh add.sh 2 3` prints -1.", labels: [bug] }
  - status: { item: 2, context: preview, state: success }
    expect: { issues: { 1: { labels: [bug, human-required] } } }
  - review:
      item: 2
      state: request_changes
      body: Nearly there.
      comments: [{ path: add.sh, line: 1, body: "Say what it does.\n\n```suggestion\n# Prints the sum.\n```" }]
    expect:
      pulls: { 2: { state: open, files: { add.sh: { contains: Prints the sum } } } }
      requests:
        - { method: POST, contains: /replies, count: 1 }
        - { method: POST, contains: /requested_reviewers, count: 1 }
  - review: { item: 2, state: approve }
    expect: { pulls: { 2: { state: open } } }
  - advance_minutes: 300
  - status: { item: 2, context: preview, state: success }
    expect: { pulls: { 2: { state: merged } }, issues: { 1: { state: closed } } }
  - together:
      - open_issue: { title: Document it, body: The README is missing. }
      - open_pull:
          {
            by: contributor,
            fork: true,
            branch: readme,
            title: Add a README,
            body: "Fixes #3",
            files: { README.md: "# Add\n" },
          }
    expect:
      issues: { 3: { comments: [{ contains: "#4 by contributor would close it", count: 1 }] } }
  - comment: { by: contributor, item: 3, body: "I am on it, and will merge my notes in too." }
  - open_pull:
      by: renovate[bot]
      branch: renovate/left-2.x
      title: Update left to v2
      files: { requirements.txt: "left==2.0.0\n" }
  - status: { item: 5, context: preview, state: success }
    expect:
      {
        pulls:
          {
            5:
              {
                state: open,
                changed: [requirements.txt, uses.txt],
                comments: [{ contains: "protected `requirements.txt`" }],
              },
          },
      }
  - review: { item: 5, state: approve }
expect:
  pull_count: 3
  pulls: { 4: { state: open }, 5: { state: merged } }
  model_runs: [{ agent: pm, count: 2 }, { agent: developer, count: 3 }]
  runs: [{ event: schedule, count: 0 }]
