id: oss-small-app-cookbook
description: In the small app, a change that fails its own new test is repaired, reviewed and merged.
repo: { from: ../../../../examples/small-app, install: false }
model:
  developer:
    - shell:
        - |
          cat >> test/app.test.mjs <<'EOF'

          test('answers a ping', () => {
            assert.deepEqual(createApp('key')({ method: 'GET', url: '/ping' }), [200, 'pong']);
          });
          EOF
      result: { summary: Add GET /ping. }
    - require: answers a ping
      shell:
        - |
          awk '/if \(!mayEnter/ { print "    if (url === \"/ping\") return [200, \"pong\"];" } 1' src/app.mjs > app.new
          mv app.new src/app.mjs
      result: { summary: Add GET /ping., plan: Add the route that the test asks for. }
  reviewer:
    - require: pong
      result: { summary: It is small and tested., verdict: pass, risk: low }
steps:
  - cli: { args: [init], push: true, output: { contains: npm test } }
  - open_issue: { title: Add GET /ping }
  - comment: { item: 1, body: /agent developer }
expect:
  issues:
    1: { state: closed }
  pulls:
    2: { state: merged, changed: [src/app.mjs, test/app.test.mjs] }
  decision_order: [ci/failed, develop/completed, ci/passed, review/pass, merge_gate/merged]
