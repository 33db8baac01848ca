/** What a line of a workflow's script is for. */

import { listOfEcosystems } from '@open-autonomy/core';

export type Purpose = 'report' | 'publish' | 'machine' | 'install' | 'test' | 'lint' | 'other';

/** Matches what sends the coverage to a service, and not an option or a file that is named after one. */
const UPLOAD = /(?<!--)(?:codecov|coveralls)(?!\.(?:json|xml|info))/;

/** The lines that check nothing. Each pattern is narrow, since a check that matches would be dropped. */
const REPORTS = [
  /^(?:echo|printf|cat|ls|env|printenv|pwd|which|whoami|uname|df|free|nproc|sleep|git (?:config|log|status|show))\b[^\n&>]*$/,
  /^(?:echo|printf|cat)\b(?![^\n]*&&)[^\n]*\$\{?GITHUB_(?:OUTPUT|STEP_SUMMARY)[^\n]*$/,
  /^[\w ./-]* --version$|^(?:[\w./-]+|docker compose|uv self) version$|^dotnet --info$/,
  // To most programs `-v` means "verbose".
  /^(?:node|np[mx]|pnpm|yarn|bun|deno|ruby|gem|bundle|php|composer|perl|rustc|cargo|gcc|clang|mvn|gradle|python[\d.]*) -[vV]+$/,
  /^(?:\S*python[\d.]* -I?m )?(?:\S*pip3?|p?npm|yarn|gem|bundle|conda|uv \w+|rustup \w+) (?:freeze|list|ls)$/,
  new RegExp(`^(?![^\\n]*\\b(?:install|add) )[^\\n]*${UPLOAD.source}[^\\n]*$`),
];

/** The pattern of each purpose. The first that matches decides. */
const PURPOSES: [Purpose, RegExp][] = [
  ...REPORTS.map((pattern): [Purpose, RegExp] => ['report', pattern]),
  [
    'publish',
    /(?:^|[\s:/-])(?:publish|deploy|semantic-release|goreleaser|pkg-pr-new|vercel|netlify|wrangler|flyctl|heroku|kubectl|chromatic|gh-pages|gh-deploy|ansible-playbook|surge|cap (?:production|staging))(?![^\n]*(?:--dry-run|\bpublint))|\b(?:twine upload|(?:docker|git|gem|nuget) push|gh (?:release|pr|issue|api)|(?:terraform|pulumi) (?:apply|up)|helm (?:install|upgrade)|(?:make|just|run) release\b|aws |gcloud |az |scp |ssh |s?ftp |rsync [^\n]*\w:)/,
  ],
  [
    'machine',
    /\bsudo\b|^(?:corepack|pipx|rustup|brew|apt(?:-get)?) (?!run)|^(?:npm (?:i|install|add)\b[^\n]* (?:-[a-z]*g[a-z]*|--global)\b|npm -g |gem (?:update --system|install bundler))/,
  ],
  [
    'install',
    /^(?:\w+=\S* )*(?:\S*python[\d.]* -I?m )?(?:(?:npm|pnpm|yarn|bun|bundle|composer|poetry|pipenv|pdm|gem|cargo|go|\S*pip3?|uv (?:pip|tool|python)) (?:ci|i|add|install|update|require|get|fetch|config)\b|uv (?:sync|venv)|venv |go mod download|dotnet (?:tool )?restore|mix (?:deps|local)\.|(?:dart|flutter) pub get|yarn(?: --|$))|^\S*\b(?:install|bootstrap|setup)(?:\.sh)?$/,
  ],
  [
    'lint',
    /^(?![^\n]*(?:pytest|\btest\b(?![:-])))[^\n]*(?:lint|format|fmt|prettier|clippy|\bvet\b|ruff|mypy|pyright|type-?check|[: ]typ(?:es|ing)\b|\btsc\b|stan\b|psalm|cs-fixer|rubocop|\baudit\b|cargo (?:check|doc))[^\n]*$/,
  ],
  [
    'test',
    /(?<!skip|SKIP|BUILD_|-x |la)test|\b(?:r?spec|tox|nox|rake|jest|mocha|ava|tap|phpunit|pest|coverage|cov)\b|\b(?:make|just|run|composer) ci\b|\b(?:make|gradlew?|just)\b[^\n]* (?:dist)?check\b|\bgradlew?\b[^\n]* build\b(?![^\n]*-x test)|\bmvnw?\b(?![^\n]*skipTests)[^\n]* (?:verify|package|install)\b/,
  ],
];

function matchPurpose(line: string): Purpose {
  return PURPOSES.find(([, pattern]) => pattern.test(line))?.[0] ?? 'other';
}

/**
 * Matches a command's path arguments. A path that a test runner or a linter is given may have any name, even `deploy`.
 */
const OPERAND = /(?<!\b(?:node|tsx|(?:ba)?sh|python3?|ruby|run)|[&;|]) +[^\s&;|]*[/.][^\s&;|]*/g;

/** Classifies a line of a script. The variables in front of its command are ignored. */
export function findPurpose(line: string): Purpose {
  const bare = line
    .replace(/^\s*#.*$/gm, '')
    .replace(/\\\n\s*/g, '')
    .trim();
  const plain = bare.replace(/^(?:\w+=(?:"[^"]*"|'[^']*'|\S*) +)+/, '');
  const purpose = matchPurpose(plain);
  // A line that writes to GITHUB_OUTPUT only works out a value for later steps.
  if (purpose !== 'test' && /\$\{?GITHUB_OUTPUT[^\n]*$/.test(plain)) return 'report';
  const ofProgram = purpose === 'publish' && matchPurpose(plain.replace(OPERAND, ''));
  return ofProgram === 'test' || ofProgram === 'lint' ? ofProgram : purpose;
}

/**
 * Splits a script into lines that can be judged one by one. A script with its own state or control flow stays whole.
 */
export function splitScript(script: string): string[] {
  const joined = script.replace(/ *\\\n\s*/g, ' ');
  const hasState =
    /[&|({]$|^\s*(?:cd|pushd|export|source|\.|if|for|while|until|case|set|trap|unset|ulimit|shopt|function|\})(?:\s|$)|^\s*\w+\+?=(?:\S*|".*"|\$\(.*)$|<<|(?:&&|;) *(?:cd|source|\.) /m.test(
      joined,
    );
  const isSplitQuote = joined
    .split('\n')
    .some((line) => !/^\s*#/.test(line) && /["']/.test(line.replace(/"(?:\\.|[^"\\])*"|'[^']*'/g, '')));
  if (hasState || isSplitQuote) return [script];
  return joined
    .split('\n')
    .flatMap((line) => (UPLOAD.test(line) && !/["'$]/.test(line) ? line.split('&&') : line))
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#'));
}

export interface Obstacle {
  why: string;
  /** The line of the policy that would cover the job, if running the whole workflow is not the only way. */
  fix?: string;
}

const allow = (host: string): string => `sandbox.allow_hosts: [defaults, ${host}]`;

/** What a line needs that the sandbox denies. */
export function findObstacle(line: string): Obstacle | undefined {
  const secret = /\$\{\{[^}]*\b(secrets\.\w+|github\.token)/.exec(line)?.[1];
  if (secret) return { why: `it needs ${secret}, and no secret enters a check` };
  const unknown = /\$\{\{ *(.*?) *\}\}/.exec(line)?.[1];
  if (unknown) return { why: `only a run can tell \`${unknown}\`` };
  if (/\$\{?GITHUB_(?:ENV|PATH)/.test(line)) return { why: 'a script of it sets the variables of later steps' };
  if (/(?:^|[\s;&|(])(?:docker|podman|docker-compose|kind|minikube|cross) /.test(line))
    return { why: 'it runs Docker' };
  if (/\b(?:systemctl|service) [^\n]*start/.test(line)) return { why: "it starts a service of the runner's own" };
  if (/playwright install|cypress install|puppeteer browsers|\b(?:npm|pnpm|yarn) run \S*\bbrowser:/.test(line))
    return { why: 'it downloads a browser' };
  if (/\b(?:pre-commit|prek) run|-e +(?:style|pre-commit)\b/.test(line))
    return { why: 'pre-commit fetches its hooks from github.com', fix: allow('github.com') };
  const hosts = [...line.matchAll(/\b(?:curl|wget|git clone|git\+https)\b[^\n]*?:\/\/([\w.-]+)/g)].map(
    ([, host = '']) => host,
  );
  const host = hosts.find((one) => !['localhost', '127.0.0.1', ...listOfEcosystems('registries')].includes(one));
  if (host) return { why: `it downloads from ${host}`, fix: allow(host) };
  return /\bgit fetch\b|\borigin\/\w|\$\{?GITHUB_(?:BASE_REF|SHA|REF)/.test(line)
    ? { why: 'it compares with another branch' }
    : undefined;
}
