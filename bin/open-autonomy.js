#!/usr/bin/env node
import { createRequire } from 'node:module';

// These two run in editors and commit hooks, so they have a bundle of their own that starts faster.
if (['compile', 'validate'].includes(process.argv[2]))
  createRequire(import.meta.url)('../dist/quick/start.cjs').start();
else await import('../dist/cli/main.js');
