import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { installJars } from './jars';

export type Settings = Record<string, string | number | boolean>;

/** Each setting goes to the file where an administrator would put it. */
const SITE_BY_PREFIX: Record<string, string> = { dfs: 'hdfs', mapreduce: 'mapred', yarn: 'yarn' };

/** Lays out a HADOOP_HOME, over any that is there. */
export function writeHome(home: string, settings: Settings): void {
  cpSync(path.join(import.meta.dirname, 'home'), home, { recursive: true });

  const jars = path.join(home, 'share', 'hadoop', 'client');
  mkdirSync(path.dirname(jars), { recursive: true });
  rmSync(jars, { recursive: true, force: true });
  symlinkSync(installJars().client, jars);

  for (const site of ['core', ...Object.values(SITE_BY_PREFIX)]) {
    const properties = Object.entries(settings)
      .filter(([name]) => (SITE_BY_PREFIX[name.split('.')[0]!] ?? 'core') === site)
      .map(
        ([name, value]) => `  <property><name>${name}</name><value>${escapeXml(String(value))}</value></property>\n`,
      );
    const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<configuration>\n${properties.join('')}</configuration>\n`;
    writeFileSync(path.join(home, 'etc', 'hadoop', `${site}-site.xml`), xml);
  }
}

const escapeXml = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
