import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { heldSource } from '../../src/tables/storage/byteSource';
import { gunzipped } from '../../src/tables/storage/gzip';
import { project, INNER, USERS } from '../cli/cogroup';

describe('gzip', () => {
  /** Unpacks bytes that arrive so many at a time. */
  async function unpack(packed: Buffer, step: number): Promise<string> {
    const source = heldSource('a.gz', packed);
    const chunks: Buffer[] = [];
    for await (const chunk of gunzipped({ ...source, chunks: () => source.chunks(step) }).chunks(64))
      chunks.push(chunk);
    return Buffer.concat(chunks).toString();
  }
  const members = fc.array(fc.tuple(fc.string({ maxLength: 300, size: 'max' }), fc.nat(9)), {
    minLength: 1,
    maxLength: 4,
  });
  const steps = fc.integer({ min: 1, max: 200 });
  const pack = (all: [string, number][]) =>
    Buffer.concat(all.flatMap(([text, zeros]) => [gzipSync(text), Buffer.alloc(zeros)]));

  test('every member is read, whatever zeros pad it', () =>
    fc.assert(
      fc.asyncProperty(members, steps, async (all, step) => {
        expect(await unpack(pack(all), step)).toBe(all.map(([text]) => text).join(''));
      }),
      { seed: 1 },
    ));

  test('anything else after a member is damage', () =>
    fc.assert(
      fc.asyncProperty(members, steps, fc.string({ minLength: 1 }), async (all, step, garbage) => {
        await expect(unpack(Buffer.concat([pack(all), Buffer.from(garbage)]), step)).rejects.toThrow(/damaged/);
      }),
      { seed: 1 },
    ));

  test.each([
    ['a member', gzipSync('2,bo\n'), { status: 0, stdout: INNER }],
    ['garbage', Buffer.from('2,bo\n'), { status: 1, stderr: expect.stringMatching(/damaged/) }],
  ])('%s after padding, in a small file', (_, end, outcome) => {
    const { join } = project({ 'a.csv': Buffer.concat([gzipSync('user,name\n1,ana\n'), Buffer.alloc(512), end]) });
    expect(join('--on user')).toMatchObject(outcome);
  });
});

test('what Windows, Office and macOS leave in a folder is no part', () => {
  const litter = ['desktop.ini', 'Desktop.INI', 'Thumbs.db', '~$part.xlsx', '.DS_Store', '$RECYCLE.BIN/x'];
  const { run } = project({
    't/part': USERS,
    ...Object.fromEntries(litter.map((name) => [`t/${name}`, '1,litter\n'])),
  });
  expect(run('join', 't', 'b.csv', '--on', 'user').stdout).toBe(INNER);
});

test.each(['--parts none', '-o none.jsonl'])('the empty result of %s can be joined again', (output) => {
  const { run, join } = project({ 'b.csv': 'user,event\n9,login\n' });
  join(`--on user ${output}`);
  expect(run('join', 'a.csv', output.split(' ')[1]!, '--on', 'user=1', '--type', 'anti').stdout).toBe(USERS);
});

test('small parts are all read, beyond those that there is room to hold', () => {
  const part = (n: number) => `user,text\n${n},${'x'.repeat(60_000)}\n`;
  const parts = Array.from({ length: 300 }, (_, n) => [`t/part-${1000 + n}`, n % 2 ? part(n) : gzipSync(part(n))]);
  const { run } = project({ ...Object.fromEntries(parts), 'b.csv': 'user\n' });
  const options = '--on user --type left --order left --select left.user'.split(' ');
  expect(run('join', 't', 'b.csv', ...options).stdout).toBe(`user\n${parts.map((_, n) => `${n}\n`).join('')}`);
});

test.each([
  ['ORC', 'ORC\n\x0b\n\x03\0\0\0\x12\x04\x08\x02P\0'],
  ['Arrow', 'ARROW1\0\0\xff\xff\xff\xff'],
  ['Avro', 'Obj\x01\x04\x14avro.codec'],
  ['bzip2', 'BZh91AY&SY'],
  ['xz', '\xfd7zXZ\0\0\x04'],
  ['7z', '7z\xbc\xaf\x27\x1c'],
  ['tar', `${'a.csv'.padEnd(257, '\0')}ustar\x0000`],
])('%s with no extension is refused by name', (format, start) => {
  const { run } = project({ '000000_0': Buffer.from(start, 'latin1') });
  expect(run('join', '000000_0', 'b.csv')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`does not read (${format})`),
  });
});

test.each(['ORC,', 'ORCID,', 'ORC\x01', 'Obj\x01', 'RCF\x01', 'ARROW1,', 'BZh9,', '7z,', 'SQLite format 3,'])(
  'text that starts with %j is read',
  (start) => {
    const { run } = project({ text: `${start}user\n${start}2\n` });
    expect(run('join', 'text', 'b.csv', '--on', 'user', '--select', 'right.event').stdout).toBe('event\nlogin\n');
  },
);
