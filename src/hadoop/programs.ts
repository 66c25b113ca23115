import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import type { HadoopInstall } from '../join/inputs/access';
import { cancelled, JoinError } from '../join/problem';
import { message, type Message } from '../messages';
import { errorCode } from '../tables/storage/fileErrors';
import { cachedJar } from './jarCache';

const JAR = 'cogroup.jar';
/** The oldest Java that Hadoop 3 runs on. The compiler here may be newer than the cluster's Java. */
const JAVAC_OPTIONS = ['-source', '8', '-target', '8', '-encoding', 'UTF-8', '-proc:none', '-nowarn'];

export async function filesUnder(folder: string, extension: string): Promise<string[]> {
  return (await readdir(folder, { recursive: true })).filter((file) => file.endsWith(extension)).sort();
}

/** Runs the user's Hadoop and JDK. No command line holds anything of the user's data. */
export class Programs {
  private readonly env: NodeJS.ProcessEnv;

  constructor(
    install: HadoopInstall,
    private readonly folder: string,
  ) {
    const { MYSQL_PWD: _mysql, PGPASSWORD: _postgres, ...env } = process.env;
    const absolute = (home?: string) => (home ? path.resolve(home) : undefined);
    this.env = {
      ...env,
      HADOOP_HOME: absolute(install.hadoopHome || env.HADOOP_HOME),
      HADOOP_CONF_DIR: absolute(env.HADOOP_CONF_DIR),
      JAVA_HOME: absolute(install.javaHome || env.JAVA_HOME),
    };
  }

  /** Compiles the job against the user's own Hadoop, unless an earlier run has. */
  async buildJar(sources: string, signal: AbortSignal): Promise<void> {
    const printed = await finished(this.startHadoop('classpath'), signal, {
      missing: message('noHadoop', { home: this.env.HADOOP_HOME }),
      failed: (detail) => message('hadoopWillNotStart', { detail }),
    });
    const classPath = printed.stdout.trim().split(/\r?\n/).at(-1)!;
    const files = (await filesUnder(sources, '.java')).map((file) => path.join(sources, file));
    const ingredients = {
      sources: await Promise.all(files.map((file) => readFile(file, 'utf8'))),
      compiler: await this.javac(['-version'], signal),
      options: JAVAC_OPTIONS,
      hadoop: await jarNames(classPath),
    };
    const jar = await cachedJar(ingredients, () => this.compile(files, classPath, signal));
    await writeFile(path.join(this.folder, JAR), jar);
  }

  private async compile(files: string[], CLASSPATH: string, signal: AbortSignal): Promise<Buffer> {
    const classes = path.join(this.folder, 'classes');
    await mkdir(classes);
    await this.javac([...JAVAC_OPTIONS, '-d', classes, ...files], signal, { CLASSPATH });
    const jar = new ZipFile();
    for (const file of await filesUnder(classes, '.class')) jar.addFile(path.join(classes, file), file);
    jar.end();
    return buffer(jar.outputStream);
  }

  private javac(words: string[], signal: AbortSignal, env = {}): Promise<Printed> {
    const home = this.env.JAVA_HOME;
    return finished(spawn(programIn(home, 'javac'), words, this.options(env)), signal, {
      missing: message('noJdk', { home }),
      failed: (detail) => message('jobWillNotCompile', { detail }),
    });
  }

  startBridge(): ChildProcessWithoutNullStreams {
    return this.startHadoop('jar', JAR, 'cogroup.bridge.Bridge');
  }

  private startHadoop(...words: string[]): ChildProcessWithoutNullStreams {
    const home = this.env.HADOOP_HOME;
    if (process.platform !== 'win32') return spawn(programIn(home, 'hadoop'), words, this.options());
    // Only a shell runs a batch file, and this one takes quotes around a word as part of it. The words are our own.
    const script = programIn(home, 'hadoop.cmd');
    if (!home || !existsSync(script)) throw new JoinError(message('noHadoop', { home }));
    return spawn(`"${script}" ${words.join(' ')}`, { ...this.options(), shell: true });
  }

  private options(env = {}) {
    return {
      // Windows looks for a program in the current folder first, so that must not be the user's.
      cwd: this.folder,
      env: { ...this.env, ...env },
      // Ctrl-C is for us alone: we then stop the job in good order.
      detached: process.platform !== 'win32',
      windowsHide: true,
    };
  }
}

const programIn = (home: string | undefined, name: string): string => (home ? path.join(home, 'bin', name) : name);

/** A jar's name holds its version. */
async function jarNames(classPath: string): Promise<string[]> {
  const names: string[] = [];
  for (const entry of classPath.split(path.delimiter)) {
    const isWildcard = path.basename(entry) === '*';
    names.push(...(isWildcard ? await readdir(path.dirname(entry)).catch(() => []) : [path.basename(entry)]));
  }
  return names.filter((name) => name.endsWith('.jar')).sort();
}

type Printed = Record<'stdout' | 'stderr', string>;

async function finished(
  child: ChildProcessWithoutNullStreams,
  signal: AbortSignal,
  { missing, failed }: { missing: Message; failed: (detail: string) => Message },
): Promise<Printed> {
  try {
    const [, stdout, stderr] = await Promise.all([
      once(child, 'close', { signal }),
      text(child.stdout),
      text(child.stderr),
    ]);
    if (child.exitCode !== 0) throw new JoinError(failed((stderr || stdout).trim()));
    return { stdout, stderr };
  } catch (error) {
    child.kill();
    if (signal.aborted) throw cancelled();
    throw errorCode(error) === 'ENOENT' || errorCode(error) === 'EACCES' ? new JoinError(missing) : error;
  }
}
