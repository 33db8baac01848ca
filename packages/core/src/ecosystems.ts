/** What is known of each language's tools. The gates, the sandbox, `init` and `doctor` all read this one table. */

/** Each list is names or globs with spaces between them. */
interface Ecosystem {
  /** The files that show a project of this kind, which `init` looks for. */
  projectFiles?: string;
  /** The files that list dependencies, and those that pin them. An update of versions changes only these. */
  manifests?: string;
  lockfiles?: string;
  /** The files that decide what its tests and installs run, and so need a maintainer's approval. */
  steering: string;
  /** The hosts that `sandbox.allow_hosts: [defaults]` stands for. */
  registries?: string;
  /** The ecosystem's programs on GitHub's Ubuntu runner. */
  onRunner?: string;
  /** What running its tests leaves behind. */
  leftovers?: string;
  /** The folder that builds go to. Other projects may have a folder of this name as source. */
  buildFolder?: { name: string; beside: string };
  /** Each variable that names a toolchain's folder, with that folder's usual place in the home, if it has one. */
  toolchains?: Record<string, string | null>;
  /**
   * The variables that name the user's folders to which the tools write. A local run gets them, and the sandbox does
   * not.
   */
  homes?: string;
  /** The download caches in the home. On GitHub the sandbox gets a copy of what the set-up steps left in them. */
  caches?: string;
  /** Where in the home the tools install programs. */
  programs?: string;
  /** Variables that name the user's folders, as `homes` does, but that no run needs. */
  installFolders?: string;
}

export const ECOSYSTEMS: Record<string, Ecosystem> = {
  node: {
    projectFiles: 'package.json',
    manifests: 'package.json',
    lockfiles: 'package-lock.json npm-shrinkwrap.json bun.lockb pnpm-lock.yaml',
    steering: `package.json {package-lock,npm-shrinkwrap}.json *.lockb pnpm-{lock,workspace}.yaml .pnpmfile.* .pnp.* .yarn
      bunfig.toml node_modules patches/*.patch binding.gyp {gulpfile,Gruntfile}.* setupTests.* .{eslint,prettier}ignore
      {jest,vitest,test,global}{.,-}{setup,workspace}.* {tsconfig,jsconfig}{,.*}.json {biome,deno,turbo,nx,lerna,jasmine}.json{,c}`,
    registries: 'registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com nodejs.org jsr.io npm.jsr.io',
    onRunner: 'node npm npx yarn',
    leftovers:
      'node_modules/ .nyc_output/ .eslintcache *.tsbuildinfo /coverage/tmp/ /coverage/lcov* /coverage/coverage-*.json',
    toolchains: { NODENV_ROOT: '.nodenv', NVM_DIR: '.nvm', VOLTA_HOME: '.volta' },
    caches: `.npm .cache/yarn .yarn/berry .cache/node/corepack .local/share/pnpm/store setup-pnpm/node_modules/.bin/store
      .bun/install/cache .cache/deno .cache/ms-playwright .cache/Cypress .cache/puppeteer`,
    homes: 'PNPM_HOME',
    installFolders: 'npm_config_cache npm_config_prefix',
  },
  python: {
    projectFiles: 'pyproject.toml setup.py requirements.txt',
    manifests: 'pyproject.toml *requirements*.txt Pipfile',
    steering: `conftest.py pytest.{ini,toml} .pytest.{ini,toml} tox.{ini,toml} noxfile.py .coveragerc {site,user}customize.py *.pth
      {mypy,.mypy,pyrightconfig,ruff,.ruff}.{ini,json,toml} .flake8 {.,}pylintrc pyproject.toml setup.{py,cfg}
      *{requirements,constraints}*.{txt,in} requirements/**/*.{txt,in} Pipfile MANIFEST.in
      {uv,poetry,pdm,hatch,pixi,pylock}.toml pip.{conf,ini} environment*.{yml,yaml} hatch_build.py`,
    registries: 'pypi.org files.pythonhosted.org conda.anaconda.org repo.anaconda.com',
    onRunner: 'python python3 pip pip3 pipx',
    leftovers: `__pycache__/ *.pyc .pytest_cache/ .mypy_cache/ .ruff_cache/ .hypothesis/ .tox/ .nox/ .coverage .coverage.*
      htmlcov/ *.egg-info/ .venv/`,
    caches: '.cache/pip .cache/uv .cache/pypoetry .cache/pre-commit .local/share/uv/python',
    programs: '.local/bin',
    toolchains: { PYENV_ROOT: '.pyenv' },
    installFolders: 'PIPX_HOME PIPX_BIN_DIR VIRTUAL_ENV',
  },
  go: {
    projectFiles: 'go.mod',
    manifests: 'go.mod',
    lockfiles: 'go.sum',
    steering: 'go.{mod,sum,work,work.sum} .golangci.*',
    registries: 'proxy.golang.org sum.golang.org',
    onRunner: 'go',
    toolchains: { GOENV_ROOT: '.goenv', GOROOT: null },
    caches: 'go/pkg/mod .cache/go-build',
    programs: 'go/bin',
    homes: 'GOPATH',
    installFolders: 'GOBIN GOCACHE GOMODCACHE',
  },
  rust: {
    projectFiles: 'Cargo.toml',
    manifests: 'Cargo.toml',
    steering: 'Cargo.toml build.rs .cargo rust-toolchain{,.toml} {.,}{clippy,rustfmt}.toml nextest.toml Makefile.toml',
    registries: 'index.crates.io static.crates.io crates.io',
    onRunner: 'cargo',
    buildFolder: { name: 'target/', beside: 'Cargo.toml' },
    toolchains: { RUSTUP_HOME: '.rustup' },
    caches: '.cargo/registry .cargo/git',
    programs: '.cargo/bin',
    homes: 'CARGO_HOME',
  },
  ruby: {
    projectFiles: 'Gemfile',
    manifests: 'Gemfile',
    steering: 'Gemfile *.gemspec .bundle Rakefile extconf.rb .rspec {spec,rails,test}_helper.{rb,exs} .rubocop*.yml',
    registries: 'rubygems.org index.rubygems.org',
    onRunner: 'ruby gem',
    leftovers: '.rspec_status',
    toolchains: { RBENV_ROOT: '.rbenv' },
    homes: 'GEM_HOME',
  },
  java: {
    projectFiles: 'pom.xml build.gradle*',
    manifests: 'pom.xml *.gradle *.gradle.kts libs.versions.toml',
    lockfiles: '*.lockfile',
    steering: `pom.xml .mvn {mvnw,gradlew}{,.cmd,.bat} *.gradle{,.kts} gradle.properties gradle/{wrapper,*.toml,*.xml} buildSrc
      *.lockfile build.xml {deps.edn,project.clj} *.sbt`,
    registries: `repo.maven.apache.org repo1.maven.org maven.google.com plugins.gradle.org plugins-artifacts.gradle.org
      services.gradle.org`,
    onRunner: 'java mvn gradle',
    leftovers: '.gradle/',
    buildFolder: { name: 'target/', beside: 'pom.xml' },
    toolchains: { SDKMAN_DIR: '.sdkman', JAVA_HOME: null, MAVEN_HOME: null, ANDROID_HOME: null },
    caches: '.m2/repository .m2/wrapper .m2/toolchains.xml .gradle/wrapper .gradle/caches .gradle/jdks',
    homes: 'GRADLE_USER_HOME',
  },
  dotnet: {
    projectFiles: '*.sln *.slnx',
    manifests: '*.csproj',
    lockfiles: 'packages.lock.json',
    steering: '*.{csproj,fsproj,vbproj,sln,props,targets} nuget.config global.json packages.lock.json *.runsettings',
    registries: 'api.nuget.org globalcdn.nuget.org',
    onRunner: 'dotnet',
    caches: '.nuget/packages',
    programs: '.dotnet/tools',
    toolchains: { DOTNET_ROOT: null },
  },
  php: {
    projectFiles: 'composer.json',
    manifests: 'composer.json',
    steering: 'composer.json {phpunit,phpcs}{,.dist}.xml{,.dist} phpstan*.neon{,.dist}',
    registries: 'packagist.org repo.packagist.org',
    caches: '.cache/composer .composer/cache',
    onRunner: 'php composer',
    leftovers: '.phpunit.cache/ .phpunit.result.cache',
  },
  c: {
    projectFiles: 'CMakeLists.txt',
    steering: `CMakeLists.txt *.cmake CMakePresets.json configure.ac meson.build SCons{truct,cript} {conanfile.*,vcpkg.json}
      .clang-{format,tidy}`,
    onRunner: 'cmake ctest gcc g++',
    leftovers: 'CMakeFiles/ CMakeCache.txt',
  },
  swift: { steering: 'Package.{swift,resolved} Podfile *.podspec', onRunner: 'swift' },
  dart: { steering: 'pubspec.yaml', registries: 'pub.dev' },
  elixir: { steering: 'mix.exs rebar.config', registries: 'repo.hex.pm builds.hex.pm', caches: '.mix .hex' },
  haskell: { steering: '*.cabal {cabal.project,stack.yaml}', registries: 'hackage.haskell.org' },
  zig: { steering: 'build.zig{,.zon}' },
  any: {
    lockfiles: '*.lock',
    steering: `*.lock {GNUmakefile,Makefile}{,.am,.in} *.mk *.{bazel,bzl} {.,}justfile Taskfile.{yml,yaml} {.,}codecov.{yml,yaml}
      {Dockerfile,Containerfile}{,.*,-*} *.dockerfile .dockerignore {docker-,}compose{,.*,-*}.{yml,yaml} Vagrantfile Brewfile
      *.nix .tool-versions .*-version {.,}mise.toml`,
    onRunner: 'bash sh make shellcheck',
    leftovers: '.DS_Store',
    toolchains: { ASDF_DATA_DIR: '.asdf', MISE_DATA_DIR: '.local/share/mise', PLAYWRIGHT_BROWSERS_PATH: null },
  },
};

/** One column of the table, over all its rows. */
export function listOfEcosystems(column: Exclude<keyof Ecosystem, 'buildFolder' | 'toolchains'>): string[] {
  return Object.values(ECOSYSTEMS).flatMap((ecosystem) => ecosystem[column]?.split(/\s+/) ?? []);
}

export const TOOLCHAIN_FOLDERS: Record<string, string | null> = Object.assign(
  {},
  ...Object.values(ECOSYSTEMS).map(({ toolchains }) => toolchains),
);
