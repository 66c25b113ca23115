// Runs SQL in DuckDB as a whole process. It is plain JavaScript, so that no compiler's start is counted against it.
import process from 'node:process';
import { DuckDBInstance } from '@duckdb/node-api';

const [threads, sql] = process.argv.slice(2);
const instance = await DuckDBInstance.create(':memory:', { threads });
await (await instance.connect()).run(sql);
