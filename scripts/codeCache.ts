// Runs the built command with the arguments given, and keeps the bytecode of all that it needed.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { cacheIn, runCommand } from '../src/cli/compiled';

const dist = path.resolve('dist');
const script = runCommand(dist, createRequire(path.join(dist, 'cli.js')));
process.on('exit', () => writeFileSync(cacheIn(dist), script.createCachedData()));
