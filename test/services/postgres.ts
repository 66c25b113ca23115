import { Client, escapeLiteral } from 'pg';
import { beforeAll } from 'vitest';
import { startPostgres } from '../../scripts/services/postgres';
import { PASSWORD } from './support';

/** One PostgreSQL for a test file, with the database `shop` and the user `reader`, who can only read it. */
export function usePostgres(rules = []) {
  const db = {};
  beforeAll(async () => {
    const { port, caFile, admin, stop } = await startPostgres(rules);
    const [first, client] = ['postgres', 'shop'].map(
      (database) => new Client({ host: '127.0.0.1', port, database, ...admin }),
    );
    await first.connect();
    await first.query('CREATE DATABASE shop');
    await first.end();
    await client.connect();
    Object.assign(db, {
      port,
      caFile,
      sql: async (text) => (await client.query(text)).rows,
      table: (name, at = port) => `postgres://reader@127.0.0.1:${at}/shop/${name}`,
    });
    await db.sql(
      `CREATE ROLE reader LOGIN PASSWORD ${escapeLiteral(PASSWORD)};
       ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC`,
    );
    return async () => {
      await client.end();
      await stop();
    };
  });
  return db;
}
