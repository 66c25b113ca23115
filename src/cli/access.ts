import path from 'node:path';
import type { ServerAccess } from '../join/inputs/access';
import { DATABASES } from '../join/inputs/databaseAddress';
import { cancelled } from '../join/problem';
import { t } from '../messages';
import { DIST } from './dist';
import { say } from './terminal';

/** The command line's way to servers: the environment, and a prompt where there is a terminal. */
export const ACCESS: ServerAccess = {
  async password(account, wasRefused, { kind }) {
    const known = process.env[DATABASES[kind].passwordVariable];
    if (known !== undefined && !wasRefused) return known;
    if (process.stdin.isTTY) return askUnseen(t('cliPassword', { account, wasRefused }));
    return wasRefused ? undefined : '';
  },
  hadoop: async () => ({}),
  javaSources: path.join(DIST, 'java'),
  leftover: (name) => say(t('cliWarning', { text: t('leftOnCluster', { name }) })),
};

async function askUnseen(question: string): Promise<string> {
  const { createInterface } = await import('node:readline');
  // With nowhere to echo to, it shows nothing of what is typed.
  const keyboard = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(question);
  return new Promise<string>((resolve, reject) => {
    keyboard.once('line', resolve).once('close', () => reject(cancelled()));
  }).finally(() => {
    keyboard.close();
    process.stderr.write('\n');
  });
}
