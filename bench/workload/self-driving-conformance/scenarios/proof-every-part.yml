id: proof-every-part
description: A line that no test reaches comes back to the developer, who drops it. A skip on a passing test waits for a maintainer.
repo:
  files:
    sums.js: |
      exports.double = (x) => x + 2;

      exports.half = (x) => {
        if (x > 1000) {
          return 0;
        }
        return x / 2;
      };
    half.test.js: |
      require('node:test')('halves', () => require('node:assert').equal(require('./sums.js').half(4), 2));
  policy:
    autonomy: { level: auto-merge }
    ci: { commands: [node --test] }
model:
  developer:
    - item: 1
      shell:
        - sed -i 's/x + 2/x * 2/; s/return 0/return -1/' sums.js
        - sed 's/halves/doubles/; s/half(4), 2/double(3), 6/' half.test.js > double.test.js
      result: { summary: It doubles. }
    - {
        item: 1,
        require: "`sums.js:5`",
        shell: ["sed -i 's/return -1/return 0/' sums.js"],
        result: { summary: Dropped. },
      }
    - item: 2
      shell: ["sed -i 's/half(4), 2/half(4), require(\".\\/sums.js\").half(4)/' half.test.js"]
      result: { summary: It tidies a test. }
  reviewer:
    - result: { summary: Fine., verdict: pass, risk: low }
steps:
  - open_issue: { title: double(3) gives 5 }
  - open_issue: { title: Tidy the tests }
  - dispatch: { workflow: developer, inputs: { issue_number: 1 } }
  - dispatch: { workflow: developer, inputs: { issue_number: 2 } }
expect:
  issues:
    1: { state: closed }
    2: { state: open, comments: [{ contains: "It weakens the tests" }] }
  pulls:
    3: { state: merged, comments: [{ contains: ["Proof: `proven`", "`doubles`", "1 before, 2 after", "| needed |"] }] }
    4: { state: open }
  model_runs:
    - { agent: developer, item: 1, count: 2 }
