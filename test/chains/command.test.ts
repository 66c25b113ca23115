import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { chained } from '../../src/join/chain';
import { resultColumns } from '../../src/join/columns/columns';
import { commandLine } from '../../src/join/command/commandLine';
import { newJoin } from '../../src/join/description';
import { LIMITS } from '../../src/join/limits';
import { formatSavedJoin, parseSavedJoin } from '../../src/join/saved/savedJoin';
import { engineService } from '../../src/server/service';
import { CLI, project } from '../cli/cogroup';
import { SHOP } from './shop';

const BUYERS = 'lines.csv orders.csv --on order --then customers.csv --on customer=id';

function shop(files = {}) {
  const folder = project({ ...SHOP, ...files });
  return { ...folder, join: (words, ...more) => folder.run('join', ...words.split(' '), ...more) };
}

test('each step has its own type, and a taken name gets the input’s', () => {
  const { stdout, stderr } = shop().join(`${BUYERS} --type left`);
  expect(stdout).toBe(
    'order,item,name,customer,name_customers\no1,tea,green,c1,ana\no1,cup,blue,c1,ana\no2,pot,red,c7,\n',
  );
  expect(stderr).toMatch(
    /Step 1 of 2\n.*inner join on order: 3 rows.*Step 2 of 2\n.*left join on customer=id: 3 rows/s,
  );
});

test('a name that three inputs have is called the same with --select as without', () => {
  const { join } = shop({ 'x.csv': 'id,v\n1,a\n', 'y.csv': 'id,v\n1,b\n', 'z.csv': 'id,v\n1,c\n' });
  for (const select of ['', ' --select x.*,y.v,z.v'])
    expect(join(`x.csv y.csv z.csv --on id${select}`).stdout).toBe('id,v,v_right,v_z\n1,a,b,c\n');
});

test('a step’s error keeps its lines', () => {
  const { join } = shop({ 'x.csv': 'k\na\na\nb\nb\n' });
  expect(join('x.csv x.csv x.csv').stderr).toMatch(/^cogroup: Step 1, .*Name one:\n {2}--on /);
});

test('keys are guessed at every step, and a table that is used again gets another', () => {
  const { stdout, stderr } = shop({
    'flights.csv': 'flight,origin,destination\nf1,OSL,LHR\nf2,LHR,JFK\nf3,OSL,JFK\nf4,LHR,OSL\n',
    'airports.csv': 'code,city\nOSL,Oslo\nLHR,London\nJFK,New York\n',
  }).join(
    'flights.csv airports.csv --on origin=code --then airports.csv --order left --select flight,right.city,airports_2.city',
  );
  expect(stdout).toBe(
    'flight,city,city_airports\nf1,Oslo,London\nf2,London,New York\nf3,Oslo,New York\nf4,London,Oslo\n',
  );
  expect(stderr).toContain('guessed. To be sure of it, give --on destination=code');
});

test('NULL stays apart from empty text between steps, and types are kept', () => {
  const { join, read } = shop({
    'a.json': '[{"id":1,"price":1.5,"note":""},{"id":2,"price":2.5,"note":null}]',
    'b.json': '[{"id":1,"ok":true}]',
    'c.json': '[{"id":2,"n":7}]',
  });
  expect(join('a.json b.json c.json --on id --type left -o out.json').status).toBe(0);
  expect(JSON.parse(read('out.json'))).toEqual([
    { id: 1, price: 1.5, note: '', ok: true, n: null },
    { id: 2, price: 2.5, note: null, ok: null, n: 7 },
  ]);
});

test('the summary has every step, and names the one that repeats rows', () => {
  const { join, read } = shop();
  const { stderr } = join('lines.csv orders.csv --on order --then refunds.csv --on order --summary s.json');
  expect(stderr).toMatch(/Step 2 of 2.*warning: .*turns 3 rows into 5/s);
  const { steps } = JSON.parse(read('s.json'));
  expect(steps.map(({ flow }) => flow)).toEqual([
    { before: 4, matched: 3, lost: 1, repeated: 0, added: 0, after: 3 },
    { before: 3, matched: 3, lost: 0, repeated: 2, added: 0, after: 5 },
  ]);
  expect(steps.map(({ findings }) => findings.some(({ kind }) => kind === 'fan-out'))).toEqual([false, true]);
});

test('rows that any step sets aside go to one file', () => {
  const { join, read } = shop({
    'orders.csv': `${SHOP['orders.csv']}o3,c1,x\n`,
    'customers.csv': `${SHOP['customers.csv']}c3,cy,x\n`,
  });
  expect(join(`${BUYERS} --rejects r.csv`).status).toBe(0);
  expect(read('r.csv')).toBe('file,line,row\norders.csv,4,"o3,c1,x"\ncustomers.csv,4,"c3,cy,x"\n');
});

test('a key that the last step merges is one column, until the keys are kept apart', () => {
  const { join } = shop();
  expect(join('lines.csv orders.csv --on order --select order,item').stdout).toMatch(/^order,item\no1,tea/);
  expect(join('lines.csv orders.csv --on order --select order --keep-keys').status).toBe(2);
});

describe('--select', () => {
  const awkward = { 'customers.csv': 'id,name,"a,b",x as y,*\nc1,ana,1,2,3\n' };
  test.each([
    ['customers.name as buyer,lines.*', 'buyer,order,item,name'],
    ['customers.name,item', 'name,item'],
    ['customers.name, LINES.name', 'name_customers,name'],
    ['right.*,customers.id', 'order,customer,id'],
    ['customers.a,b,customers.x as y,customers.*', '"a,b",x as y,*'],
    ['customers.x as y as z,item as "p,""q"""', 'z,"p,""q"""'],
  ])('%s', (select, header) => {
    expect(shop(awkward).join(BUYERS, '--select', select).stdout.split('\n')[0]).toBe(header);
  });
});

test.each([
  [`${BUYERS} --select name`, 2, /“name” fits more than one column.*lines\.name or customers\.name/],
  [`${BUYERS} --then refunds.csv --on name=why`, 2, /Step 3, which adds refunds.csv.*lines\.name or customers\.name/],
  [`${BUYERS} --then customers.csv --on customer=id --select customers.*`, 2, /customers_1\.\* or customers_2\.\*/],
  [`${BUYERS} --type semi --then refunds.csv --on order --select customers.name`, 2, /not in the result/],
  [`${BUYERS} --select clients.name`, 2, /The inputs are: lines, orders, customers/],
  [`${BUYERS} --then refunds.csv --on ordre`, 2, /Step 3, which adds refunds.csv.*no column “ordre”/],
  [`${BUYERS} --then missing.csv --on order`, 1, /Step 3, which adds missing.csv/],
  [`${BUYERS} --then refunds.csv --on order --expect m:1`, 1, /Step 3, which adds refunds.csv/],
  [`${BUYERS} -o customers.csv --force`, 1, /customers.csv/],
])('%s is refused', (words, status, why) => {
  const { join, read } = shop();
  expect(join(words)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(why) });
  expect(read('customers.csv')).toBe(SHOP['customers.csv']);
});

test('twenty inputs join, and too many are refused before any is opened', () => {
  const months = Array.from({ length: 20 }, (_, n) => `m${n}.csv`);
  const { join } = shop(Object.fromEntries(months.map((name, n) => [name, `store,sold\na,${n}\nonly${n},1\n`])));
  const { stdout } = join(`${months.join(' ')} --on store`);
  expect(stdout.split('\n')[1]).toBe(['a', ...months.keys()].join());
  const refused = join(`${'missing.csv '.repeat(LIMITS.inputs + 1)}--on store`);
  expect(refused).toMatchObject({ status: 2, stderr: `cogroup: A join takes up to ${LIMITS.inputs} tables.\n` });
});

describe('a chain from the panel', () => {
  const chainIn = (at) =>
    chained({
      ...newJoin({ path: at('lines.csv') }, { path: at('orders.csv') }),
      on: [{ left: 'order', right: 'order' }],
      type: 'left',
      order: 'left',
      then: [
        { right: { path: at('customers.csv'), header: true }, on: [{ left: 'customer', right: 'id' }], type: 'full' },
        { right: { path: at('colours.csv') }, on: [{ left: 'name', right: 'name' }], type: 'left', match: ['case'] },
      ],
      select: [
        { side: 'left', column: 'name_customers' },
        { side: 'right', column: 'hex', as: 'a, b' },
      ],
    });
  const colours = { 'colours.csv': 'name,hex\nGREEN,0f0\nana,no\n' };
  const expected = 'name_customers,"a, b"\nana,0f0\nana,\n,""\n,""\nbo,\n';

  test.skipIf(process.platform === 'win32')('gives the same result as a copied command', async () => {
    const { at } = shop(colours);
    const join = chainIn(at);
    const summary = await engineService({ progress() {} }).start(join, {});
    expect(resultColumns(summary, join).map(({ name }) => name)).toEqual(['name_customers', 'a, b']);
    const command = commandLine(join, summary.tables, 'posix').replace('cogroup', `"${process.execPath}" "${CLI}"`);
    expect(spawnSync('sh', ['-c', command], { encoding: 'utf8' }).stdout).toBe(expected);
  });

  test('is saved as a first step and a list of the others, and runs from that file', () => {
    const text = formatSavedJoin(chainIn((name) => name));
    expect(JSON.parse(text)).toMatchObject({
      left: { path: 'lines.csv' },
      type: 'left',
      then: [{ type: 'full' }, { type: 'left' }],
    });
    expect(formatSavedJoin(parseSavedJoin(text, 'x'))).toBe(text);
    expect(shop({ ...colours, 'x.join.json': text }).run('run', 'x.join.json').stdout).toBe(expected);
  });
});
