/** Starts JavaScript actions cheaply. A simulation starts the same one for every job, and each lives for a moment. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Optimising compilers and parallel collection cost more than they save in so short a life. */
const FLAGS = ['--liftoff-only', '--no-opt', '--single-threaded-gc', '--min-semi-space-size=32'];

/** Runs a large CommonJS main file from bytecode, kept by its content. Node 20 has no compile cache of its own. */
const BYTECODE_LOADER = `
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const vm = require('node:vm');
const compile = Module.prototype._compile;
Module.prototype._compile = function (source, filename, ...rest) {
  Module.prototype._compile = compile;
  if (!filename.endsWith('.cjs') || source.length < 200000 || /^#!|\\bimport\\(["']/.test(source)) {
    return compile.call(this, source, filename, ...rest);
  }
  const file = path.join(__dirname, createHash('sha1').update(source).digest('hex'));
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  if (!cachedData) require('node:v8').setFlagsFromString('--no-lazy');
  const script = new vm.Script(Module.wrap(source), { filename, cachedData });
  if (!cachedData) {
    require('node:v8').setFlagsFromString('--lazy');
    fs.writeFileSync(file + process.pid, script.createCachedData());
    fs.renameSync(file + process.pid, file);
  }
  const require_ = Object.assign(Module.createRequire(filename), { main: this });
  return script.runInThisContext().call(this.exports, this.exports, require_, this, filename, path.dirname(filename));
};
`;

let loader: string | undefined;

export function nodeCommand(node: string, script: string): string[] {
  if (!loader) {
    const folder = mkdtempSync(join(tmpdir(), 'github-simulator-bytecode-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    loader = join(folder, 'loader.cjs');
    writeFileSync(loader, BYTECODE_LOADER);
  }
  return [node, ...FLAGS, '--require', loader, script];
}
