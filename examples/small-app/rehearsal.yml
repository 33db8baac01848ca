id: small-app-cookbook
description: A tested feature merges by itself. A change to access control waits for a maintainer.
repo: { from: . }
model:
  developer:
    - shell:
        - |
          awk '/if \(!mayEnter/ { print "    if (url === \"/health\") return [200, { ok: true }];" } 1' src/app.mjs > app.new
          mv app.new src/app.mjs
        - |
          cat >> test/app.test.mjs <<'EOF'

          test('reports its health without a key', () => {
            assert.deepEqual(createApp('key')({ method: 'GET', url: '/health' }), [200, { ok: true }]);
          });
          EOF
      result: { summary: "Add GET /health, which needs no key." }
    - shell:
        - sed 's/sha256/sha512/' src/access.mjs > access.new && mv access.new src/access.mjs
      result: { summary: Compare keys by SHA-512. }
  reviewer:
    - result: { summary: It does what the issue asks., verdict: pass, risk: low }
steps:
  - open_issue: { title: Add a health check, body: GET /health should answer 200 without a key. }
  - comment: { item: 1, body: /agent developer }
  - open_issue: { title: Use a longer digest to compare keys }
  - comment: { item: 3, body: /agent developer }
expect:
  issues:
    1: { state: closed }
    3: { state: open, comments: [{ contains: src/access.mjs }] }
  pulls:
    2: { state: merged }
    4: { state: open, statuses: { ci: success } }
  default_branch:
    changed: [src/app.mjs, test/app.test.mjs]
