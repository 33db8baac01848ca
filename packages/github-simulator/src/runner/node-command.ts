/** Starts JavaScript actions cheaply. A simulation starts the same one for every job, and each lives for a moment. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Runs a large CommonJS main file from bytecode, kept by its content, since Node 20 has no compile cache. The first job
 * of each name adds the functions that it used. Later ones switch the optimising compilers off, which cost more than
 * they save in so short a life. That comes last, because any change of V8's flags voids all cached bytecode.
 */
const BYTECODE_LOADER = `
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');
const { setFlagsFromString } = require('node:v8');
const vm = require('node:vm');
const compile = Module.prototype._compile;
Module.prototype._compile = function (source, filename, ...rest) {
  Module.prototype._compile = compile;
  const plainly = () => compile.call(this, source, filename, ...rest);
  if (!filename.endsWith('.cjs') || source.length < 200000) return plainly();
  const file = path.join(__dirname, createHash('sha1').update(source).digest('hex'));
  const cachedData = fs.existsSync(file) ? fs.readFileSync(file) : undefined;
  if (!cachedData && /^#!|\\bimport\\(["']/.test(source)) return plainly();
  const script = new vm.Script(Module.wrap(source), { filename, cachedData });
  const require_ = Object.assign(Module.createRequire(filename), { main: this });
  script.runInThisContext().call(this.exports, this.exports, require_, this, filename, path.dirname(filename));
  const learned = file + '.' + process.env.GITHUB_JOB;
  if (fs.existsSync(learned)) return setFlagsFromString('--no-opt --liftoff-only');
  process.on('exit', () => {
    fs.writeFileSync(file + process.pid, script.createCachedData());
    fs.renameSync(file + process.pid, file);
    fs.writeFileSync(learned, '');
  });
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
  return [node, '--require', loader, script];
}
