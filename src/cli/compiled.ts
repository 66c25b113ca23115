import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

/** Bytecode suits only the V8 that made it. With any other, the source is compiled as usual. */
export const cacheIn = (dist: string): string =>
  path.join(dist, `command-${process.versions.v8}-${process.platform}-${process.arch}.cache`);

/** Runs the bundled command. Compiling it would take half the time of a small join, so the build leaves bytecode. */
export function runCommand(dist: string, require: NodeJS.Require): Script {
  const filename = path.join(dist, 'command.js');
  const cache = cacheIn(dist);
  const script = new Script(`(function (require, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
  });
  (script.runInThisContext() as (require: NodeJS.Require, folder: string) => void)(require, dist);
  return script;
}
