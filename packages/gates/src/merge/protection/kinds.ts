/** The files that steer something, by their usual names. Each counts in any folder and in any letter case. */
import { pathMatcher } from '../../shared/globs.ts';

const SCRIPT = '{js,cjs,mjs,ts,cts,mts,json,jsonc,json5,yml,yaml,toml}';

const KINDS: Record<string, string> = {
  tests: `
    conftest.py pytest.{ini,toml} .pytest.{ini,toml} tox.{ini,toml} noxfile.py .coveragerc {site,user}customize.py *.pth
    {mypy,.mypy,pyrightconfig,ruff,.ruff}.{ini,json,toml} .flake8 {.,}pylintrc
    *.{config,conf}.${SCRIPT} *.config.*.${SCRIPT} {jest,vitest,test,global}{.,-}{setup,workspace}.* setupTests.*
    {tsconfig,jsconfig}{,.*}.json {biome,deno,turbo,nx,lerna,jasmine}.json{,c} .*rc .*rc.${SCRIPT} .{eslint,prettier}ignore
    .rspec {spec,rails,test}_helper.{rb,exs} .rubocop*.yml {phpunit,phpcs}{,.dist}.xml{,.dist} phpstan*.neon{,.dist}
    .golangci.* {.,}{clippy,rustfmt}.toml nextest.toml .clang-{format,tidy} {.,}codecov.{yml,yaml} *.runsettings`,
  installs: `
    package.json {package-lock,npm-shrinkwrap,packages.lock}.json *.lock *.lockb *.lockfile pnpm-{lock,workspace}.yaml
    .pnpmfile.* .pnp.* .yarn bunfig.toml node_modules patches/*.patch binding.gyp
    pyproject.toml setup.{py,cfg} *{requirements,constraints}*.{txt,in} requirements/**/*.{txt,in} Pipfile MANIFEST.in
    {uv,poetry,pdm,hatch,pixi,pylock}.toml pip.{conf,ini} environment*.{yml,yaml} hatch_build.py
    go.{mod,sum,work,work.sum} Cargo.toml build.rs .cargo rust-toolchain{,.toml}
    Gemfile *.gemspec .bundle Rakefile extconf.rb composer.json mix.exs rebar.config pubspec.yaml Package.{swift,resolved}
    Podfile *.podspec *.cabal {cabal.project,stack.yaml} build.zig{,.zon} {deps.edn,project.clj} *.sbt
    pom.xml .mvn {mvnw,gradlew}{,.cmd,.bat} *.gradle{,.kts} gradle.properties gradle/{wrapper,*.toml,*.xml} buildSrc
    *.{csproj,fsproj,vbproj,sln,props,targets} nuget.config global.json
    {GNUmakefile,Makefile}{,.am,.in} *.mk CMakeLists.txt *.cmake CMakePresets.json configure.ac meson.build
    build.xml SCons{truct,cript} Makefile.toml
    {conanfile.*,vcpkg.json} *.{bazel,bzl} {.,}justfile Taskfile.{yml,yaml} {gulpfile,Gruntfile}.*
    {Dockerfile,Containerfile}{,.*,-*} *.dockerfile .dockerignore {docker-,}compose{,.*,-*}.{yml,yaml} Vagrantfile Brewfile
    *.nix .tool-versions .*-version {.,}mise.toml`,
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
  {AGENT,AGENTS,AGENTS.override,CLAUDE,CLAUDE.local,GEMINI,QWEN,WARP,CRUSH,SKILL,copilot-instructions}.md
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

/** Ordinary folders have these names too. */
const FILE_ONLY = /(?:^|\/)(?:BUILD|WORKSPACE|configure)$/;

/** Whether a file of this name decides what tests, installs, CI, hooks or editors run. */
export function steersTools(path: string): boolean {
  return isOfAKind(path) || FILE_ONLY.test(path);
}
