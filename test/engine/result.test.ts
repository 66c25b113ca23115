import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pagedRun } from '../../src/engine/results/paging/pagedRun';
import { resultOutput, unmatchedOutput } from '../../src/engine/results/output';
import { saveOutput } from '../../src/app/saveOutput';
import type { Join } from '../../src/join/description';
import { applyRemedy } from '../../src/join/applyRemedy';
import { problemFrom } from '../tables/reading';
import { scratch } from '../tables/scratch';
import { csvOf, describeJoin, joinTexts, lines, on, runTexts } from './joining';

const USERS = 'id,name\n1,ana\n3,cy\n,nobody\n';
const LOGS = 'id,event\n1,in\n2,out\n1,off\n';

describe('columns', () => {
  test('a taken name yields on the right, and a repeat within a file is numbered', async () => {
    const result = await joinTexts('id,v,v_right, v \n1,a,b,c\n', 'id,v\n1,d\n');
    expect(result).toBe('id,v,v_right,v_2,v_right_2\n1,a,b,c,d\n');
  });

  test('a selected key is filled from whichever side has it', async () => {
    const select = [{ side: 'right', column: 'id' } as const, { side: 'left', column: '2' } as const];
    expect(await joinTexts(USERS, LOGS, { type: 'left', select })).toBe('id,name\n1,ana\n1,ana\n3,cy\n,nobody\n');
  });

  test('kept keys are not filled, and the indicator names the sides', async () => {
    expect(await joinTexts(USERS, LOGS, { type: 'full', keepKeys: true, indicator: true })).toBe(
      'id,name,id_right,event,_match\n1,ana,1,in,both\n1,ana,1,off,both\n,,2,out,right only\n3,cy,,,left only\n,nobody,,,left only\n',
    );
  });

  test('a semi join’s rows are on both sides, and the indicator takes a free name', async () => {
    expect(await joinTexts('id,_match\n1,x\n', LOGS, { type: 'semi', indicator: true })).toBe(
      'id,_match,_match_2\n1,x,both\n',
    );
  });

  test('unmatched records are given as they stand in their file', async () => {
    const run = await runTexts(USERS, LOGS);
    expect(await csvOf(run, unmatchedOutput(run, 'left'))).toBe('id,name\n3,cy\n,nobody\n');
    expect(await csvOf(run, unmatchedOutput(run, 'right'))).toBe('id,event\n2,out\n');
  });
});

describe('matching', () => {
  const matches = async (left: string[], right: string[], settings: Partial<Join>) => {
    const text = (keys: string[]) => lines('id,n', keys.length, (n) => `"${keys[n]}",${n}`);
    const select = [{ side: 'left', column: 'n' } as const, { side: 'right', column: 'n' } as const];
    const result = await joinTexts(text(left), text(right), { ...settings, select, order: 'left' });
    return result.split('\n').slice(1, -1);
  };

  test('nothing is loosened unasked', async () => {
    expect(await matches(['007', 'ab', '2024-01-31'], ['7', 'AB', '31/01/2024'], {})).toEqual([]);
  });

  test('rules combine, and the cells keep their spelling', async () => {
    const result = await joinTexts('id,k,a\n007,Éa,x\n', 'id,k,b\n7.0,éA,p\n', {
      on: on('id', 'k'),
      match: ['number', 'case'],
    });
    expect(result).toBe('id,k,a,b\n007,Éa,x,p\n');
  });

  test('exact keeps padding and composition apart', async () => {
    expect(await matches(['1 ', 'é', '2', ''], ['1', 'e\u0301', '2', ''], { match: ['exact'] })).toEqual(['2,2']);
  });

  test('a declared null matches nothing', async () => {
    expect(await matches(['null', ' - ', 'NA'], ['null', '-', 'NA'], { nulls: ['null', '-'] })).toEqual(['2,2']);
  });

  test('each column has its own day order, even against a stated one', async () => {
    const dmy = ['03/02/2024', '31/01/2024', '13/05/2024', '14/05/2024'];
    const mdy = ['01/31/2024', '02/03/2024', '03/02/2024'];
    for (const rule of ['date', 'date:mdy'] as const)
      expect(await matches(dmy, mdy, { match: [rule] })).toEqual(['0,1', '1,0']);
  });

  test('a date in the last split decides for those in the first', async () => {
    const left = lines('id,n', 50, (n) => `${n === 49 ? '31/01' : '03/02'}/2024,${n}`);
    const run = await runTexts(left, 'id,b\n2024-02-03,p\n', { match: ['date'] }, { splitBytes: 32 });
    expect(run.tally.rows.inner).toBe(49);
  });

  test.each([[['03/02/2024']], [['03/02/2024', '31/01/2024', '01/31/2024']]])('%j asks for the order', async (left) => {
    const right = ['2024-02-03', '2024-03-02'];
    const { id, remedy, alternative } = await problemFrom(matches(left, right, { match: ['date'] }));
    const under = (chosen: typeof remedy) =>
      matches(left, right, applyRemedy(describeJoin({ match: ['date'] }), chosen!));
    expect(id).toBe('ambiguousDates');
    expect(await under(remedy)).toEqual(['0,0']);
    expect(await under(alternative)).toEqual(['0,1']);
  });

  test('separator bytes inside a part do not join two keys', async () => {
    const result = await joinTexts('id,k\na\0b,c\n', 'id,k\na,b\0c\n', { on: on('id', 'k') });
    expect(result).toBe('id,k\n');
  });
});

describe('a paged run', () => {
  test('finds a group, and gives its records with their lines', async () => {
    const run = pagedRun(await runTexts(USERS, LOGS, { reducers: 2 }));
    const { items } = await run.groups({ kind: 'matched', search: '', order: 'size' }, { offset: 0, limit: 9 });
    expect(items).toMatchObject([{ key: '1', left: 1, right: 2, hash: 80, reducer: 0 }]);
    const [detail] = await run.groupDetails(['1', 'absent'], describeJoin({ indicator: true }), 5);
    expect(detail!.records.right.map(({ line }) => line)).toEqual([2, 4]);
    expect(detail!.output.map(({ cells }) => cells.join())).toEqual(['1,ana,in,both', '1,ana,off,both']);
  });

  test('gives any window of a group’s records, and the rows that they make', async () => {
    const side = lines('id,n', 300, (n) => `hot,${n}`);
    const run = pagedRun(await runTexts(side, side));
    const [detail] = await run.groupDetails(['hot'], describeJoin(), 2, { left: 100, right: 999 });
    expect(detail!.from).toEqual({ left: 100, right: 299 });
    expect(detail!.records.left.map(({ line }) => line)).toEqual([102, 103]);
    expect(detail!.output).toEqual([
      { left: 0, right: 0, index: 30_299, cells: ['hot', '100', '299'] },
      { left: 1, right: 0, index: 30_599, cells: ['hot', '101', '299'] },
    ]);
  });

  test('pages a result that is too large to write, and names the key to blame', async () => {
    const side = lines('id,n', 11_000, (n) => `hot,${n}`);
    const run = await runTexts(side, side);
    expect(() => resultOutput(run, describeJoin())).toThrow(/121,000,000 rows.*100,000,000.*“hot”/);
    const { items } = await pagedRun(run).rows(describeJoin(), { offset: 120_999_999, limit: 5 });
    expect(items.map(({ cells }) => cells)).toEqual([['hot', '10999', '10999']]);
  });
});

describe('cancelling', () => {
  test('stops a run', async () => {
    const running = runTexts(USERS, LOGS, {}, {}, { signal: AbortSignal.abort() });
    expect((await problemFrom(running)).id).toBe('cancelled');
  });

  test.each(['csv', 'json', 'xlsx', 'parquet'])('leaves no %s behind', async (format) => {
    const side = lines('id,text', 150, (n) => `1,${'x'.repeat(50)}${n}`);
    const run = await runTexts(side, side);
    const at = scratch();
    const target = { path: at(`out.${format}`), replace: false, inputs: [] };
    const saving = saveOutput(run, resultOutput(run, describeJoin()), target, { signal: AbortSignal.abort() });
    expect((await problemFrom(saving)).id).toBe('cancelled');
    expect(readdirSync(at())).toEqual([]);
  });
});
