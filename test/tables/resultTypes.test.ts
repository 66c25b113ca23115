import { mkdirSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import ExcelJS from 'exceljs';
import { afterAll, describe, expect, test } from 'vitest';
import type { ColumnType } from '../../src/join/columns/columnTypes';
import { project } from '../cli/cogroup';
import type { Files } from './scratch';

const duckdb = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false', threads: '1' });
const connection = await duckdb.connect();
afterAll(() => duckdb.closeSync());

const literal = (path: string): string => `'${path.replaceAll("'", "''")}'`;

/** A folder in which `ids.csv` has the ids 1 and 2. */
function folder(files: Files = {}) {
  const { at, run, read } = project({ 'ids.csv': 'id\n1\n2\n', ...files });
  const join = (command: string): string => {
    const { status, stdout, stderr } = run('join', ...command.split(' '));
    expect(status, stderr).toBe(0);
    return stdout;
  };
  const query = async (sql: string) => (await connection.runAndReadAll(sql)).getRowsJson();
  return {
    at,
    join,
    makeParquet: (name: string, sql: string) =>
      connection.run(`copy (${sql}) to ${literal(at(name))} (format parquet)`),
    toJsonLines(command: string): string[] {
      join(`${command} -o out.jsonl --force`);
      return read('out.jsonl').trimEnd().split('\n');
    },
    async toParquet(command: string) {
      join(`${command} -o out.parquet --force`);
      const file = literal(at('out.parquet'));
      const types = (await query(`describe from ${file}`)).map(([, type]) => type);
      return { types, rows: await query(`select columns(*)::varchar from ${file}`) };
    },
    async toSheet(command: string) {
      join(`${command} -o out.xlsx --force`);
      const sheet = (await new ExcelJS.Workbook().xlsx.readFile(at('out.xlsx'))).worksheets[0]!;
      const rows = sheet.getRows(2, sheet.rowCount - 1)!;
      const cells = rows.map((row) => Array.from({ length: sheet.columnCount }, (_, at) => row.getCell(at + 1)));
      return {
        values: cells.map((row) => row.map(({ value }) => value)),
        formats: cells[0]!.map(({ numFmt }) => numFmt),
      };
    },
  };
}

describe('from Parquet', () => {
  const SALES = `select 1 id, 10.50::decimal(6,2) price, 0.1::double + 0.2::double ratio, true paid, '007' code,
    date '2024-01-31' sold, timestamp '2024-01-31 10:20:30.5' seen, 9007199254740993 big, [1, 2] tags`;
  const sales = async () => {
    const place = folder();
    await place.makeParquet('a.parquet', SALES);
    return place;
  };
  const command = 'a.parquet ids.csv --on id';

  test('to JSON', async () => {
    expect((await sales()).toJsonLines(command)).toEqual([
      '{"id":1,"price":10.50,"ratio":0.30000000000000004,"paid":true,"code":"007","sold":"2024-01-31",' +
        '"seen":"2024-01-31T10:20:30.5","big":9007199254740993,"tags":[1,2]}',
    ]);
  });

  test('to Parquet', async () => {
    const { types } = await (await sales()).toParquet(command);
    expect(types.join(' ')).toBe('INTEGER DECIMAL(6,2) DOUBLE BOOLEAN VARCHAR DATE TIMESTAMP BIGINT JSON');
  });

  test('to a sheet, where a number that Excel would round is text, and back', async () => {
    const { toSheet, join } = await sales();
    const { values, formats } = await toSheet(command);
    const [sold, seen] = [new Date('2024-01-31Z'), new Date('2024-01-31T10:20:30.5Z')];
    expect(values).toEqual([[1, 10.5, 0.1 + 0.2, true, '007', sold, seen, '9007199254740993', '[1,2]']]);
    expect(formats[1]).toBe('0.00');
    expect(join('out.xlsx ids.csv --on id')).toBe(join(command));
  });

  test('what is not a number is a string in JSON', async () => {
    const { makeParquet, toJsonLines } = folder();
    await makeParquet('a.parquet', `from (values (1, 'nan'::double), (2, 1.5)) t(id, x)`);
    expect(toJsonLines(command)).toEqual(['{"id":1,"x":"NaN"}', '{"id":2,"x":1.5}']);
  });

  test('parts that disagree get a type that holds them all', async () => {
    const { at, makeParquet, toParquet } = folder();
    mkdirSync(at('parts'));
    await makeParquet('parts/0.parquet', `select 1 id, 1.5::decimal(3,1) a, 1 b, 9007199254740993 c, 1 d`);
    await makeParquet(
      'parts/1.parquet',
      `select 2::bigint id, 100.25::decimal(5,2) a, 0.5::double b, 0.5::double c, 'x' d`,
    );
    expect(await toParquet('parts ids.csv --on id')).toEqual({
      types: ['BIGINT', 'DECIMAL(5,2)', 'DOUBLE', 'VARCHAR', 'VARCHAR'],
      rows: [
        ['1', '1.50', '1.0', '9007199254740993', '1'],
        ['2', '100.25', '0.5', '0.5', 'x'],
      ],
    });
  });
});

describe('a key that either side may fill', () => {
  test.each([
    ['2', 'INTEGER', '2'],
    ['5000000000', 'BIGINT', '5000000000'],
    ['007', 'VARCHAR', '007'],
    ['x', 'VARCHAR', 'x'],
    ['""', 'INTEGER', null],
  ])('an integer and %s', async (key, type, value) => {
    const { makeParquet, toParquet } = folder({ 'b.csv': `id\n${key}\n` });
    await makeParquet('a.parquet', 'select 1 id');
    const result = await toParquet('a.parquet b.csv --on id --type full --order left');
    expect(result).toEqual({ types: [type], rows: [['1'], [value]] });
  });

  test('an instant in another spelling', async () => {
    const { makeParquet, toJsonLines } = folder({ 'b.csv': 'id\n2024-03-01 07:00+01:00\n' });
    await makeParquet('a.parquet', `select timestamptz '2024-03-01 05:00:00+00' id`);
    expect(toJsonLines('a.parquet b.csv --on id --type full --order left')).toEqual([
      '{"id":"2024-03-01T05:00:00Z"}',
      '{"id":"2024-03-01T06:00:00Z"}',
    ]);
  });
});

describe('from a database’s text', () => {
  const types: ColumnType[] = [
    { kind: 'integer', bits: 32 },
    { kind: 'timestamp', utc: false, digits: 6 },
    { kind: 'date' },
    { kind: 'binary' },
    { kind: 'integer', bits: 32, unsigned: true },
    { kind: 'time' },
  ];
  const columns = ['id', 'seen', 'born', 'hash', 'filled', 'spent'];
  const schema = { format: 'cogroup-import', version: 1, columns, hasNames: true, hasLineBreaks: false, types };
  const files = {
    't/_schema.json': JSON.stringify(schema),
    't/part-m-00000': '1,2024-01-31 10:00:00.250000,0000-00-00,4A,00042,838:59:59\n',
  };

  test('a value is spelt as its type says, and one that fits none makes text', async () => {
    const { toJsonLines, toParquet } = folder(files);
    expect(toJsonLines('t ids.csv --on id')).toEqual([
      '{"id":1,"seen":"2024-01-31T10:00:00.25","born":"0000-00-00","hash":"4a","filled":"00042","spent":"838:59:59"}',
    ]);
    expect((await toParquet('t ids.csv --on id')).types.join(' ')).toBe(
      'INTEGER TIMESTAMP VARCHAR BLOB VARCHAR VARCHAR',
    );
  });
});

test('from JSON to Parquet, a number that no double holds is not rounded', async () => {
  const text = '{"id":1,"a":1.5,"b":12345678901234.567,"c":1.50,"d":1e999}\n{"id":2,"a":1e3,"b":1.5,"c":2.25,"d":1}';
  const { types, rows } = await folder({ 'a.jsonl': text }).toParquet('a.jsonl ids.csv --on id');
  expect(types).toEqual(['BIGINT', 'DOUBLE', 'VARCHAR', 'DECIMAL(18,2)', 'VARCHAR']);
  expect(rows[0]).toEqual(['1', '1.5', '12345678901234.567', '1.50', '1e999']);
});

describe('from delimited text', () => {
  const files = {
    'a.csv':
      'id,price,zip,day,long,n,paid,note\n1,10.50,01234,2024-01-31,1234567890123456,5,TRUE,\n2,3.00,98101,2024-02-29,1,,FALSE,x\n',
  };
  const command = 'a.csv ids.csv --on id';

  test('a sheet is typed where every value looks the same', async () => {
    const { values, formats } = await folder(files).toSheet(command);
    expect(values[0]).toEqual([1, 10.5, '01234', new Date('2024-01-31Z'), '1234567890123456', 5, true, null]);
    expect([formats[1], formats[3]]).toEqual(['0.00', 'yyyy-mm-dd']);
  });

  test('Parquet is text unless types are inferred', async () => {
    const { toParquet } = folder(files);
    expect(new Set((await toParquet(command)).types)).toEqual(new Set(['VARCHAR']));
    const { types, rows } = await toParquet(`${command} --infer-types`);
    expect(types.join(' ')).toBe('BIGINT DECIMAL(18,2) VARCHAR DATE VARCHAR BIGINT BOOLEAN VARCHAR');
    expect([rows[0]![7], rows[1]![5]]).toEqual([null, null]);
  });

  test('inferred JSON', () => {
    expect(folder(files).toJsonLines(`${command} --infer-types`)[1]).toBe(
      '{"id":2,"price":3.00,"zip":"98101","day":"2024-02-29","long":"1","n":null,"paid":false,"note":"x"}',
    );
  });
});

test.each(['none.json', 'none.jsonl', 'none.jsonl.gz'])('an empty %s joins', (name) => {
  const { join } = folder({ 'a.csv': 'id\n9\n' });
  join(`a.csv ids.csv --on id -o ${name}`);
  expect(join(`ids.csv ${name} --on id --type anti`)).toBe('id\n1\n2\n');
});
