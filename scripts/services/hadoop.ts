import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { writeHome } from './hadoop/home';
import { installJars } from './hadoop/jars';
import { clusterSettings, JVM_OPTIONS, localSettings, OPEN_JAVA_LANG } from './hadoop/settings';
import { awaitServer } from './server';

export interface Cluster {
  /** A HADOOP_HOME for it. The daemons' `cluster.log` and the containers' logs are in its parent folder. */
  home: string;
  /** Like `hdfs://localhost:PORT`. */
  fileSystem: string;
  stop(): Promise<void>;
}

/** What the daemons choose as they start. The history server looks for finished jobs in the staging folder. */
const ADDRESSES = [
  'fs.defaultFS',
  'mapreduce.jobhistory.address',
  'mapreduce.jobhistory.webapp.address',
  'yarn.app.mapreduce.am.staging-dir',
  'yarn.resourcemanager.address',
  'yarn.resourcemanager.scheduler.address',
  'yarn.resourcemanager.webapp.address',
];

/** Makes a HADOOP_HOME in the folder, for the local runner on local files. */
export function localHadoop(folder: string): string {
  const home = path.resolve(folder, 'hadoop');
  writeHome(home, localSettings(urlSafe(path.join(home, 'tmp'))));
  return home;
}

/** Starts HDFS, YARN and a history server on free loopback ports. */
export async function startCluster(): Promise<Cluster> {
  const java = findJava();
  const jars = installJars();
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'cogroup-cluster-')));
  const home = path.join(scratch, 'hadoop');
  const classPath = path.join(jars.cluster, '*');
  const agentOption = `-javaagent:${jars.harness}`;
  const settings = clusterSettings(path.join(scratch, 'tmp'), classPath, agentOption);
  writeHome(home, settings);

  // A pipe would fill, and stall the daemons, while a test waits for a child synchronously.
  const logFile = path.join(scratch, 'cluster.log');
  const log = openSync(logFile, 'w');
  const jvm = spawn(
    java,
    [
      ...[...JVM_OPTIONS, '-Xmx1g', OPEN_JAVA_LANG, agentOption, `-Djava.io.tmpdir=${scratch}`],
      ...['-cp', [path.join(home, 'etc', 'hadoop'), jars.harness, classPath].join(path.delimiter)],
      ...['TestCluster', ...ADDRESSES],
    ],
    // Containers are started as $JAVA_HOME/bin/java.
    { cwd: scratch, env: { ...process.env, JAVA_HOME: path.resolve(java, '..', '..') }, stdio: ['pipe', 'pipe', log] },
  );
  closeSync(log);
  const { readyLine, stop } = await awaitServer(jvm, {
    name: 'Hadoop',
    scratch,
    ready: /^ready /,
    readLog: () => readFileSync(logFile, 'utf8').slice(-8000),
  });

  const pairs = readyLine.split(' ').slice(1);
  const addresses = Object.fromEntries(pairs.map((pair) => pair.split('=') as [string, string]));
  writeHome(home, { ...settings, ...addresses });
  return { home, fileSystem: addresses['fs.defaultFS']!, stop };
}

/** The local runner's shuffle looks for `a b` under `a%20b`, so it reaches such a folder through a link. */
function urlSafe(folder: string): string {
  if (encodeURI(folder) === folder) return folder;
  const link = path.join(tmpdir(), `cogroup-hadoop-${randomUUID()}`);
  mkdirSync(folder, { recursive: true });
  symlinkSync(folder, link);
  return link;
}

function findJava(): string {
  const { JAVA_HOME } = process.env;
  const java = which.sync(JAVA_HOME ? path.join(JAVA_HOME, 'bin', 'java') : 'java', { nothrow: true });
  if (!java) throw new Error('Java is missing. Set JAVA_HOME, or on Debian: apt-get install default-jdk-headless');
  return realpathSync(java);
}
