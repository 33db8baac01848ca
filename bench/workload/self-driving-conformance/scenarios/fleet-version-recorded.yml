id: fleet-version-recorded
description: Every record of a run names the version and the profile that the installation's manifest gives.
repo:
  install: false
  files: { README.md: "# Demo\n", test.sh: "exit 0\n" }
model:
  developer:
    - shell: ["echo Usage >> README.md"]
      result: { summary: Add a usage line }
  reviewer:
    - result: { summary: Fine, verdict: pass, risk: low }
steps:
  - cli: { args: [init, --level, auto-merge], push: true }
  - open_issue: { title: Add usage }
  - comment: { item: 1, body: /agent developer }
  - shell:
      run: |
        git fetch --quiet origin agent-sessions
        git archive FETCH_HEAD agent-sessions/issue-1 | tar -x
        node - <<'EOF'
        const fs = require('node:fs');
        const { version } = JSON.parse(fs.readFileSync('.open-autonomy/generated.json'));
        const folder = 'agent-sessions/issue-1/decisions/';
        for (const name of fs.readdirSync(folder)) {
          const record = JSON.parse(fs.readFileSync(folder + name));
          console.log(record.stage, record.version === version ? 'agrees' : 'differs', record.profile);
        }
        EOF
      output:
        contains: [develop agrees self-driving, review agrees self-driving, merge_gate agrees self-driving]
        absent: differs
expect:
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged }
  default_branch:
    files: { .open-autonomy/autonomy.yml: { matches: "\\nversion: \"?\\d+\\.\\d+\\.\\d+" } }
