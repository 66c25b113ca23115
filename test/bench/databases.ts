// A table written out as CSV by its database's own client, and by a join that keeps all its rows.
import { execFileSync } from 'node:child_process';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { startPostgres } from '../../scripts/services/postgres';
import { CLI } from './contenders';
import { folder, median, rounded, timed } from './measure';

const ROWS = 3_000_000;
const COLUMNS = 'id bigint PRIMARY KEY, customer integer, amount double precision, day text, note text';
const CELLS = `value, value % 100003, value % 9973 + 0.25, '2024-03-' || (10 + value % 20), 'note-' || (value % 7919)`;
const at = (name: string): string => path.join(folder, name);

function race(runs: number, client: string[], input: string) {
  const options = ['--on', 'id', '--type', 'anti', '--strategy', 'map-side', '--force', '-o', at('joined.csv')];
  const commands = [client, [process.execPath, CLI, 'join', input, at('none.csv'), ...options]];
  const times = Array.from({ length: runs }, () => commands.map(timed));
  const [own, cogroup] = commands.map((_, n) => median(times.map((run) => run[n]!))) as [number, number];
  const linesOf = (name: string): string => readFileSync(at(name), 'latin1').replaceAll('\r', '');
  if (linesOf('exported.csv') !== linesOf('joined.csv')) throw new Error(`${input} gave other rows than its client.`);
  return { 'its client': rounded(own), Cogroup: rounded(cogroup), speed: rounded(own / cogroup) };
}

function sqlite(runs: number) {
  const file = at('orders.sqlite');
  const rows = `SELECT ${CELLS} FROM generate_series(1, ${ROWS})`;
  execFileSync('sqlite3', [
    file,
    `CREATE TABLE orders (${COLUMNS.replace('bigint', 'integer')}); INSERT INTO orders ${rows}`,
  ]);
  // A file that was just written would be copied in the first runs and not in the others.
  utimesSync(file, 0, 0);
  return race(
    runs,
    ['sqlite3', '-csv', '-header', file, `.output "${at('exported.csv')}"`, 'SELECT * FROM orders'],
    file,
  );
}

async function postgres(runs: number) {
  const server = await startPostgres();
  process.env.PGPASSWORD = server.admin.password;
  try {
    const database = `postgres://${server.admin.user}@127.0.0.1:${server.port}/postgres`;
    const psql = (sql: string): string[] => ['psql', '--no-psqlrc', database, '--command', sql];
    timed(
      psql(
        `CREATE TABLE orders (${COLUMNS}); INSERT INTO orders SELECT ${CELLS} FROM generate_series(1, ${ROWS}) value`,
      ),
    );
    timed(psql('VACUUM ANALYZE'));
    return race(runs, psql(`\\copy orders TO '${at('exported.csv')}' CSV HEADER`), `${database}/orders`);
  } finally {
    await server.stop();
  }
}

export async function databases(runs: number): Promise<void> {
  writeFileSync(at('none.csv'), 'id\n0\n');
  const results = { SQLite: sqlite(runs), PostgreSQL: await postgres(runs) };
  console.log(`\ndatabases: seconds to write ${ROWS} rows as CSV. The goal is half the speed of the client.`);
  console.table(results);
}
