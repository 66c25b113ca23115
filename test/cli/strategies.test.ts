import { describe, expect, test } from 'vitest';
import { engineService } from '../../src/server/service';
import { extended } from '../../src/join/chain';
import { jobOf, newJoin, resultOptionsOf } from '../../src/join/description';
import { lines } from '../lines';
import { project } from './cogroup';

const FILES = {
  'a.csv': `user,name\n${lines(60, (n) => `${n % 3 === 0 ? 7 : n},name ${n}`)}61,too,long\n`,
  'b.csv': `user,event\n${lines(9, (n) => `${8 - n},event ${n}`)}`,
  'c.csv': `event,kind\n${lines(9, (n) => `event ${n},kind ${n}`)}`,
};
const LEFT_JOIN = '--on user --type left --reducers 2 --mappers 2';

describe.each([
  ['map-side', ['m-00000', 'm-00001'], 2],
  ['bloom', ['m-00000', 'm-00001', 'r-00000', 'r-00001'], 6],
  ['salted', ['r-00000', 'r-00001'], 6],
] as const)('--strategy %s', (strategy, parts, tasks) => {
  test('writes part files, rejects, a summary and a page', () => {
    const { join, list, read } = project(FILES);
    const outputs = '--parts out --rejects bad.csv --summary s.json --html page.html';
    expect(join(`${LEFT_JOIN} --strategy ${strategy} ${outputs}`).status).toBe(0);
    expect(list('out')).toEqual(['_SUCCESS', ...parts.map((part) => `part-${part}`)]);
    expect(parts.flatMap((part) => read(`out/part-${part}`).match(/\n/g) ?? [])).toHaveLength(60);
    expect(read('bad.csv')).toBe('file,line,row\na.csv,62,"61,too,long"\n');
    const summary = JSON.parse(read('s.json'));
    expect(summary.rows).toMatchObject({ inner: 26, left: 60, anti: 34 });
    expect(summary.tasks).toHaveLength(tasks);
    expect(summary.tasks[0]).toMatchObject({ kind: 'mapper', records: 30 });
    expect(read('page.html')).toContain(`"strategy":"${strategy}","type":"semi"`);
  });

  test('names near misses and similar keys', () => {
    const { join, read } = project({
      'a.csv': 'city,n\nOslo,1\nROME,2\nAmsterdam,3\n',
      'b.csv': 'city,m\nOslo,4\nRome,5\nAmsterdamm,6\n',
    });
    const findings = (options: string) => {
      expect(join(`--on city --summary s.json --force ${options}`).stderr).toContain('--match case');
      return JSON.parse(read('s.json')).findings;
    };
    expect(findings(`--strategy ${strategy}`)).toEqual(findings(''));
  });

  test('is what the panel saves, also as a step of a chain', async () => {
    const { at, join, read } = project(FILES);
    const { stdout } = join(
      `--on user --reducers 2 --set-aside --strategy ${strategy} --then c.csv --on event --format jsonl`,
    );
    const shared = { reducers: 2, setAside: true };
    const step = {
      ...newJoin({ path: at('a.csv') }, { path: at('b.csv') }),
      ...shared,
      on: [{ left: 'user', right: 'user' }],
      strategy,
    };
    const chain = extended(step, {
      right: { path: at('c.csv') },
      on: [{ left: 'event', right: 'event' }],
      type: 'inner',
    });
    const engine = engineService({ progress() {} });
    await engine.start(jobOf(chain), {});
    await engine.save({ result: resultOptionsOf(chain) }, at('saved.jsonl'));
    await engine.close();
    expect(stdout.match(/\n/g)).toHaveLength(26);
    expect(read('saved.jsonl')).toBe(stdout);
  });
});
