import { launchBench } from '../bench/src/launch.ts';

process.exitCode = launchBench(process.argv.slice(2));
