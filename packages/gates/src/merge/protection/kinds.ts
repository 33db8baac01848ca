/** The files that steer something, by their usual names. Each counts in any folder and in any letter case. */
import { listOfEcosystems } from '@open-autonomy/core';
import { pathMatcher } from '../../shared/globs.ts';

const SCRIPT = '{js,cjs,mjs,ts,cts,mts,json,jsonc,json5,yml,yaml,toml}';

const KINDS: Record<string, string> = {
  'tests and installs': `
    *.{config,conf}.${SCRIPT} *.config.*.${SCRIPT} .*rc .*rc.${SCRIPT} ${listOfEcosystems('steering').join(' ')}`,
  CI: `
    .gitlab-ci{,*}.{yml,yaml} .gitlab .circleci .buildkite .ci .travis.yml Jenkinsfile{,.*} {.,}azure-pipelines{,*}
    bitbucket-pipelines.yml {.,}appveyor.yml .drone.* .woodpecker{,.*} .cirrus.* .semaphore .teamcity .tekton .builds
    .gitea .forgejo {cloudbuild,buildspec,codemagic,bitrise,action}.{yml,yaml} .readthedocs.* .goreleaser.* .mergify.yml
    renovate.json{,5} {netlify,wrangler,fly}.toml vercel.json Procfile`,
  'git and its hooks': `
    .husky .git{,-}hooks .hooks .pre-commit-{config,hooks}.{yml,yaml} {.,}lefthook{,*} .overcommit.yml .gitattributes .lfsconfig`,
  editors: `
    .vscode *.code-workspace .devcontainer{,.json} .idea .run .zed .fleet .helix .gitpod{,.*} .replit .editorconfig
    .dir-locals.el .nvim.lua *.sublime-project .env .env.{local,test,development,production}`,
};

/** The instructions and settings of coding agents. No policy can exempt these. */
const AGENT_FILES = `
  .{codex,claude,agents,cursor,gemini,windsurf,continue,roo,kiro,junie,amazonq,augment,kilocode,opencode,openhands,qwen,trae}
  {AGENT,AGENTS,AGENTS.override,CLAUDE,CLAUDE.local,GEMINI,QWEN,WARP,CRUSH,SKILL,copilot-instructions,*.instructions}.md
  .{cursor,cline,windsurf,roo,}rules .{cursorignore,roomodes,goosehints,mcp.json,claude.json} .aider* opencode.json{,c} .coderabbit.*`;

function anywhere(names: string): (path: string) => boolean {
  const globs = names.trim().split(/\s+/);
  return pathMatcher(
    globs.map((name) => `**/${name}`),
    { anyCase: true },
  );
}

export const steersAgents: (path: string) => boolean = anywhere(AGENT_FILES);

const isOfAKind = anywhere(Object.values(KINDS).join(' '));

/** Names that count only for a file, since ordinary folders have them too. */
const FILE_ONLY = /(?:^|\/)(?:BUILD|WORKSPACE|configure)$/;

/** Whether a file of this name decides what tests, installs, CI, hooks or editors run. */
export function steersTools(path: string): boolean {
  return isOfAKind(path) || FILE_ONLY.test(path);
}
