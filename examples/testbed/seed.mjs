// Usage: GH_TOKEN=... node seed.mjs OWNER/REPO
// Files each case of matrix.json that has no issue yet.
import { readFileSync } from 'node:fs';

const [repository] = process.argv.slice(2);
const { GH_TOKEN, GITHUB_API_URL = 'https://api.github.com' } = process.env;

function stop(message) {
  console.error(message);
  process.exit(1);
}

async function issues(query, body) {
  const response = await fetch(`${GITHUB_API_URL}/repos/${repository}/issues${query}`, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${GH_TOKEN}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) stop(`GitHub answered ${response.status}. Check the repository's name and the token.`);
  return response.json();
}

if (!repository || !GH_TOKEN) stop('Usage: GH_TOKEN=$(gh auth token) node seed.mjs OWNER/REPO');
// A testbed is seeded first, so its cases are among the oldest issues.
const filed = await issues('?state=all&direction=asc&per_page=100');
for (const { title, body, expected } of JSON.parse(readFileSync(new URL('matrix.json', import.meta.url), 'utf8'))) {
  const issue = filed.find((other) => other.title === title) ?? (await issues('', { title, body }));
  console.log(`#${issue.number} ${title}\n   ${expected}`);
}
