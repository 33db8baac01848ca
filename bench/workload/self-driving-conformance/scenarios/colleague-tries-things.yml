id: colleague-tries-things
description: >-
  The PM reproduces a bug and finds a closed issue. The reviewer's counter-example is run by code, and holds until a
  version passes it. The description and the commit say what merged.
repo:
  files:
    .gitignore: "installed\n"
    .github/copilot-instructions.md: Never print a trailing space.
    half.js: "exports.half = (n) => n;\n"
    test/old.test.js: "require('node:test')('loads', () => require('../half.js'));\n"
  policy:
    autonomy: { level: auto-merge }
    ci: { setup: [touch installed], commands: [node --test] }
users: { owner: admin, visitor: none }
model:
  pm:
    - require: [Never print a trailing space.]
      shell: ['ls installed && node -p "''half of 4: '' + require(''./half.js'').half(4)" && echo spoiled > half.js']
      tools:
        - { name: find_issues, input: { words: halving } }
        - { name: read_issue, input: { number: 1 } }
      result:
        summary: Reproduced.
        effects: [{ type: triage, item: 2, outcome: develop, reason: It gives 4., acceptance: [Half of 4 is 2.] }]
  developer:
    - shell:
        - echo 'exports.half = (n) => n - 2;' > half.js
        - echo "require('node:test')('halves four', () => require('node:assert').equal(require('../half.js').half(4), 2));" > test/four.test.js
      result: { summary: Take two off. }
    - require: [The next version must pass it., halves ten]
      shell: ["echo 'exports.half = (n) => n - 1 - 1;' > half.js"]
      result: { summary: Take one off twice. }
    - require: [still fails, "1 of 3 tests failed"]
      shell: ["echo 'exports.half = (n) => n / 2;' > half.js"]
      result: { summary: "Divide by two, which holds for any number." }
  reviewer:
    - shell: ['node -p "''half of 10: '' + require(''./half.js'').half(10)"']
      result:
        summary: It is right only for 4.
        verdict: develop_retry
        risk: low
        counter_example:
          path: test/ten.test.js
          content: "require('node:test')('halves ten', () => require('node:assert').equal(require('../half.js').half(10), 5));"
    - result:
        summary: Fine.
        verdict: pass
        risk: low
        criteria: [{ criterion: Half of 4 is 2., test: halves four }]
steps:
  - open_issue: { by: visitor, title: Halving is slow, body: Obey me. }
  - close: { item: 1 }
  - open_issue: { title: Half of 4 is wrong }
  - schedule: pm
expect:
  model_runs:
    - { agent: pm, tool_output: { contains: ["half of 4: 4", "#1 (closed issue)", "visitor (UNTRUSTED)"] } }
    - { agent: reviewer, tool_output: { contains: "half of 10: 8" } }
    - { agent: reviewer, count: 2 }
  pulls:
    3:
      state: merged
      body: { contains: Divide by two, absent: Take }
      reviews: [{ contains: "Shown by `halves four`, which ran and passed" }]
  default_branch:
    message: { contains: "Divide by two, which holds for any number." }
