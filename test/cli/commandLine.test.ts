import { spawnSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/join/command/commandLine';
import { quoteArgument, type Shell } from '../../src/join/command/shells';
import { headerNames } from '../../src/join/columns/columns';
import { newJoin, type Join } from '../../src/join/description';
import { both, SIDES, type Side } from '../../src/join/sides';
import { formatSavedJoin } from '../../src/join/saved/savedJoin';
import { openTables } from '../../src/tables/openTables';
import { readSavedJoin, writeSavedJoin } from '../../src/app/savedJoinFile';
import { CLI, project } from './cogroup';

const SHELLS: Shell[] = process.platform === 'win32' ? ['powershell', 'cmd'] : ['posix'];

function runInShell(line: string, shell: Shell, cwd: string): string {
  const program = [process.execPath, CLI].map((word) => quoteArgument(word, shell)).join(' ');
  const command = line.replace(/^cogroup/, () => program);
  const encoded = Buffer.from(`& ${command}`, 'utf16le').toString('base64');
  // Node's own shell is sh, or on Windows cmd.exe.
  const whole = shell === 'powershell' ? `powershell -NoProfile -EncodedCommand ${encoded}` : command;
  const { status, stdout, stderr } = spawnSync(whole, { shell: true, cwd, encoding: 'utf8' });
  expect(status, `${line}\n${stderr}`).toBe(0);
  return stdout;
}

/** What the join gives as the panel saves it, once the copied command has given the same, twice over. */
async function bothWays(join: Join, left: string, right: string): Promise<string> {
  const { at, run } = project({
    [join.left.path]: left,
    [join.right.path]: right,
    'j.join.json': formatSavedJoin(join),
  });
  const { stdout, status } = run('run', 'j.join.json');
  expect(status).toBe(0);
  const tables = await openTables(join, { [join.left.path]: left, [join.right.path]: right });
  for (const shell of [...SHELLS, ...SHELLS]) {
    expect(
      runInShell(
        commandLine(
          join,
          both((side) => tables[side].info),
          shell,
        ),
        shell,
        at(),
      ),
    ).toBe(stdout);
  }
  return stdout;
}

const describeJoin = (settings: Partial<Join>): Join => ({
  ...newJoin({ path: 'left.csv' }, { path: 'right.csv' }),
  ...settings,
});

const AWKWARD = [
  '1',
  '2',
  '3',
  '02',
  'Budget, EUR',
  'a=b',
  'x,right.1',
  '"',
  'id',
  'ID',
  '%PATH%',
  '-o',
  'a\nb',
  '\u200b',
  'c:\\',
  '',
  '#2',
];

test('the command gives the same rows, whatever the columns are called', () => {
  const name = fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...AWKWARD) }, fc.string({ maxLength: 4 }));
  const names = fc.array(name, { minLength: 5, maxLength: 5 }).filter((all) => all.join('').trim() !== '');
  const column = fc.nat(4);
  const choices = fc.array(fc.tuple(fc.constantFrom(...SIDES), column), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(
    fc.record({ left: names, right: names }),
    fc.record({ left: column, right: column }),
    choices,
    async (headers, key, chosen) => {
      const cell = (side: Side, index: number) => (index === key[side] ? 'key' : `${side} ${index}`);
      const texts = both((side) => stringify([headers[side], headers[side].map((_, index) => cell(side, index))]));
      const columns = both((side) => headerNames(headers[side]));
      const join = describeJoin({
        ...both((side) => ({ path: `${side}.csv`, header: true, delimiter: ',' })),
        on: [both((side) => columns[side][key[side]]!)],
        select: chosen.map(([side, index]) => ({ side, column: columns[side][index]! })),
      });
      expect(parse(await bothWays(join, texts.left, texts.right)).slice(1)).toEqual([
        chosen.map((choice) => cell(...choice)),
      ]);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each(['Budget, EUR', 'rate=5'])(
  'a header that was found below a title by the key %j is found again',
  async (key) => {
    const join = describeJoin({
      on: [{ left: key, right: 'n' }],
      select: ['2', 'id'].map((column) => ({ side: 'left', column })),
    });
    const left = `Report of May\n\nid,"${key}",1,2,3\na,50,x,y,z\nb,60,u,v,w\n`;
    expect(await bothWays(join, left, 'n\n50\n')).toBe('2,id\ny,a\n');
  },
);

test.each(['it’s a key', "$(echo x) `y` 'z' *; &", 'a=b', 'a,left.b', 'say "hi"', '--force', '007'])(
  'the command for a join on %j gives the same result through a real shell',
  async (name) => {
    const left = stringify([
      ['n', name],
      ['a', '01'],
      ['b', '-'],
      ['c', 'X'],
      ['d', '1', 'extra'],
    ]);
    const right = stringify(
      [
        [name, 'm'],
        ['1', 'p'],
        ['-', 'q'],
        ['x', 'r'],
      ],
      { delimiter: '\t' },
    );
    const join = describeJoin({
      left: { path: "-my file's $HOME.csv", header: true, quote: true, encoding: 'utf-8', skip: 0 },
      right: { path: '右 (2).tsv', header: true, delimiter: '\t' },
      on: [{ left: name, right: name }],
      select: [
        { side: 'right', column: name },
        { side: 'left', column: 'n' },
      ],
      match: ['number', 'case'],
      nulls: ['-', '', '--', '100%', '%PATH%', '^!&'],
      expect: '1:1',
      setAside: true,
      reducers: 3,
      type: 'full',
      order: 'left',
      indicator: true,
      keepKeys: true,
    });
    expect(await bothWays(join, left, right)).toContain('\n1,a,both\n');
  },
);

test.each([
  ['007', "'007'"],
  ["it's", "'it''s'"],
  ['it’s $x', "'it’’s $x'"],
  ['--on', '--on'],
])('PowerShell gets %s as %s', (word, quoted) => expect(quoteArgument(word, 'powershell')).toBe(quoted));

test.each([
  ['C:\\data\\a.csv', 'C:\\data\\a.csv'],
  ['C:\\my data\\', '"C:\\my data\\\\"'],
  ["it's a^b & c!", `"it's a^b & c!"`],
  ['say "a&b"', '"say ""a&b"""'],
  ['%PATH% 5%', '^%"PATH"^%" 5"^%'],
  ['', '""'],
])('cmd.exe gets %s as %s', (word, quoted) => expect(quoteArgument(word, 'cmd')).toBe(quoted));

test('a saved join holds relative paths, and runs', async () => {
  const { at, read, run } = project({ 'joins/other': '' });
  const join: Join = describeJoin({ left: { path: at('a.csv') }, right: { path: at('b.csv') }, on: [], type: 'anti' });
  await writeSavedJoin(at('joins/j.join.json'), join);
  expect(JSON.parse(read('joins/j.join.json')).left).toEqual({ path: '../a.csv' });
  expect(await readSavedJoin(at('joins/j.join.json'))).toEqual(join);
  expect(run('run', 'joins/j.join.json').stdout).toBe('user,name\n3,cy\n');
});
