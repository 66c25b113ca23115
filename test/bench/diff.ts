import { asText, duel } from './duel';
import { folder } from './measure';
import { writeWorkload } from './workloads';

const ROWS = 5_000_000;
/** So many are removed, and as many added. */
const SHIFT = 50_000;
const COLUMNS = ['id', 'name', 'city', 'joined', 'balance', 'note'];

/** One row in fifty has another balance in the new version, and one in two hundred has lost its note. */
function account(id: number, isNew: boolean): string {
  const balance = ((id * 7919) % 1_000_000) + Number(isNew && id % 50 === 0);
  const joined = `20${10 + (id % 15)}-0${1 + (id % 9)}-${10 + (id % 19)}`;
  const note = id % 3 === 0 || (isNew && id % 200 === 1) ? '' : `note ${id % 977}`;
  return `${id},Customer ${(id * 31) % 999_983},City ${id % 4999},${joined},${(balance / 100).toFixed(2)},${note}`;
}

/** Each version has its rows in an order of its own. */
const version = (first: number, step: number) => ({
  header: COLUMNS.join(),
  rows: ROWS,
  row: (n: number) => account(first + ((n * step) % ROWS), first > 0),
});

export async function diff(settings): Promise<void> {
  const versions = { left: version(0, 104_729), right: version(SHIFT, 611_953) };
  const { left, right } = await writeWorkload({ ...versions, key: ['id'], type: 'full', goal: 1 }, folder);
  const differs = COLUMNS.map((column) => `o.${column} IS DISTINCT FROM n.${column}`).join(' OR ');
  const cells = COLUMNS.map((column) => `if(_change IN ('removed', 'before'), o.${column}, n.${column}) AS ${column}`);
  const changes = `CASE WHEN n.id IS NULL THEN ['removed'] WHEN o.id IS NULL THEN ['added'] ELSE ['before', 'after'] END`;
  console.log(
    '\ndiff: two versions of 5M rows. The goal against DuckDB, which neither sorts nor checks the key, is 1.',
  );
  await duel(
    { Cogroup: ['diff', left, right, '--on', 'id'] },
    `SELECT _change, ${cells.join(', ')} FROM (
      SELECT o, n, unnest(${changes}) AS _change
      FROM ${asText(left)} o FULL JOIN ${asText(right)} n ON o.id = n.id WHERE ${differs})`,
    settings,
  );
}
