import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { CACHE } from '../../paths';
import { run } from '../../run';

export interface Jars {
  /** The folder of what a Hadoop client has. */
  client: string;
  /** The folder of what the daemons and containers have: Hadoop unshaded, as in a distribution. */
  cluster: string;
  /** The jar of TestCluster and LoopbackAgent. */
  harness: string;
}

const source = (name: string): string => path.join(import.meta.dirname, name);

/** Fetches Hadoop and compiles the harness, once for each version of their sources. */
export function installJars(): Jars {
  const files = ['pom.xml', ...readdirSync(source('java')).map((name) => path.join('java', name))];
  const hash = createHash('sha256');
  for (const file of files) hash.update(readFileSync(source(file)));
  const folder = path.join(CACHE, `hadoop-${hash.digest('hex').slice(0, 12)}`);
  if (!existsSync(folder)) build(files, folder);
  return {
    client: path.join(folder, 'client'),
    cluster: path.join(folder, 'cluster'),
    harness: path.join(folder, 'test-cluster.jar'),
  };
}

/** The folder appears whole or not at all, since test files may ask for it at the same time. */
function build(files: string[], folder: string): void {
  if (!which.sync('mvn', { nothrow: true })) {
    throw new Error('Maven is missing. On Debian: apt-get install maven default-jdk-headless');
  }
  console.log(`Installing Hadoop in ${folder}`);
  mkdirSync(CACHE, { recursive: true });
  const project = mkdtempSync(`${folder}-`);
  try {
    for (const file of files) cpSync(source(file), path.join(project, file));
    run('mvn', ['--batch-mode', '--quiet'], { cwd: project });
    if (!existsSync(folder)) renameSync(path.join(project, 'target'), folder);
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
}
