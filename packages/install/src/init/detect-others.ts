import { parseJson, valueAt } from '@open-autonomy/core';
import type { Project, Toolchain } from './project.ts';

/** GitHub's runner has Ruby, and no Bundler on its PATH. */
const INSTALL_BUNDLER = { run: 'command -v bundle || sudo gem install bundler' };

/** The gems go to the sandbox's own home, since the system's are read-only there. */
export const BUNDLE_PATH = 'bundle config set --global path "$HOME/gems"';
export const BUNDLE_INSTALL = `${BUNDLE_PATH} && bundle install`;

export function detectRuby({ has, list, text }: Project): Toolchain | undefined {
  if (!has('Gemfile')) return undefined;
  const rakefile = text('Rakefile');
  const command =
    (/task\s*\(?\s*(?::default\b|default:)/.test(rakefile) && 'rake') ||
    (list('spec').length > 0 && 'rspec') ||
    (has('Rakefile') && list('test').length > 0 && 'rake test');
  if (!command) return undefined;
  return {
    name: 'Ruby',
    evidence: 'Gemfile',
    setup: [BUNDLE_INSTALL],
    commands: [`bundle exec ${command}`],
    setupSteps: [INSTALL_BUNDLER],
  };
}

export function detectPhp({ has, list, text }: Project): Toolchain | undefined {
  if (!has('composer.json')) return undefined;
  const manifest = parseJson(text('composer.json'));
  const runner = valueAt(manifest, ['require-dev', 'pestphp/pest']) ? 'pest' : 'phpunit';
  const command = valueAt(manifest, ['scripts', 'test'])
    ? 'composer test'
    : list('.').some((name) => /^phpunit\..*xml/.test(name)) && `vendor/bin/${runner}`;
  if (!command) return undefined;
  return {
    name: 'PHP',
    evidence: 'composer.json',
    setup: ['composer install --no-interaction'],
    commands: [command],
    setupSteps: [],
  };
}

export function detectCMake({ has, text }: Project): Toolchain | undefined {
  if (!has('CMakeLists.txt') || !/enable_testing|add_test|include\s*\(\s*CTest/i.test(text('CMakeLists.txt')))
    return undefined;
  return {
    name: 'CMake',
    evidence: 'CMakeLists.txt',
    // The folder ignores itself, so that it never enters a proposal.
    setup: ["mkdir -p build && echo '*' > build/.gitignore"],
    commands: [
      'cmake -S . -B build',
      'cmake --build build',
      'ctest --test-dir build --output-on-failure --no-tests=error',
    ],
    setupSteps: [],
  };
}
