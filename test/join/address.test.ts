import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkPath, inputName, isAddress, isInHdfs } from '../../src/join/inputs/address';
import { formatDatabase, parseDatabase } from '../../src/join/inputs/databaseAddress';
import { reducersForSize, unsplitFile } from '../../src/join/hadoop';

test('an address has defaults for all but its user and host', () => {
  expect(parseDatabase('MySQL://app@DB.example/shop/Orders')).toEqual({
    kind: 'mysql',
    user: 'app',
    host: 'db.example',
    port: 3306,
    tls: 'preferred',
    database: 'shop',
    table: 'Orders',
  });
  expect(parseDatabase('mariadb://a%40b@[::1]:3307/?ssl-ca=C:\\ca.pem')).toMatchObject({
    user: 'a@b',
    host: '::1',
    tls: 'required',
    caFile: 'C:\\ca.pem',
  });
});

test.each([
  ['ssl-mode=VERIFY_CA&ssl-ca=ca.pem', 'ssl-mode=verify_ca&ssl-ca=ca.pem'],
  ['ssl-mode=verify_identity&ssl-ca=ca.pem', 'ssl-ca=ca.pem'],
  ['ssl-mode=verify_identity', 'ssl-mode=required'],
  ['ssl-mode=verify_ca', 'ssl-mode=required'],
  ['sslmode=require', 'ssl-mode=required'],
  ['sslmode=verify-ca&sslrootcert=ca.pem', 'ssl-mode=verify_ca&ssl-ca=ca.pem'],
])('?%s is remembered as ?%s', (typed, remembered) => {
  expect(formatDatabase(parseDatabase(`mysql://app@db?${typed}`))).toBe(`mysql://app@db:3306?${remembered}`);
});

test.each(['hdfs://[::1]:8020/a', 'viewfs:///a', 's3a://bucket/a@b', 'abfss://files@account.example/a'])(
  '%s is for Hadoop',
  (address) => {
    expect([isInHdfs(address), checkPath(address)]).toEqual([true, undefined]);
  },
);

test('any names survive being written as an address', () => {
  // An address takes these two for steps along a path.
  const name = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !/^\.\.?$/.test(text));
  const table = fc.record({ user: name, database: name, schema: name, table: name, caFile: name });
  fc.assert(
    fc.property(table, fc.constantFrom('mysql', 'postgres'), (names, kind) => {
      const address = {
        ...names,
        kind,
        schema: kind === 'postgres' ? names.schema : undefined,
        host: '::1',
        port: 1,
        tls: 'required',
      };
      expect(parseDatabase(formatDatabase(address))).toEqual(address);
      expect(inputName(formatDatabase(address))).toBe(names.table);
    }),
    { seed: 1 },
  );
});

test.each([
  ['mysql://app:hunter2@db/shop/orders', /Leave the password out/],
  ['mysql://app@db/shop/orders?password=hunter2', /Leave the password out/],
  ['mysql://app:hun/ter2@db/shop/orders', /Write a table as/],
  ['mysql://app:12#hunter2@db/shop/orders', /Write a table as/],
  ['mysql://app@db/shop/orders?pwd=hunter2', /Write a table as/],
  ['mysql://app@db/shop/orders?ssl-mode=disabled&ssl-ca=ca.pem', /Write a table as/],
  ['mysql://app@db/shop/orders?ssl-mode=true', /Write a table as/],
  ['postgres://app:hunter2@db/shop/orders', /reads PGPASSWORD/],
  ['postgres://app@db/shop/a.b.c', /Write a table as postgres/],
  ['postgres://app@db/shop/orders?host=other', /Write a table as postgres/],
  ['postgres://app@db/shop/orders?sslmode=require&ssl-mode=disabled', /Write a table as postgres/],
  ['mysql://app@db/shop', /Write a table as/],
  ['mysql://app@db/shop/100%', /Write a table as/],
  ['jdbc:mysql://app:hunter2@db/shop', /none of them/],
  ['hdfs://app:hunter2@cluster/data', /Write a place in HDFS/],
  ['s3a://key:hunter2@bucket/data', /no password/],
  ['s3a://key:hun/ter2@bucket/data', /no password/],
  ['https://app:hunter2@example.com/a.csv', /none of them/],
  ['postgresql+psycopg://app@db/shop', /none of them/],
  ['hdfs://data', /Write a place in HDFS/],
])('%s is refused, and not repeated', (address, reason) => {
  expect(() => checkPath(address)).toThrow(reason);
  expect(() => checkPath(address)).not.toThrow(/ter2/);
});

test.each(['C:\\data\\a.csv', 'C://data/a.csv', '\\\\server\\share\\a.csv', 'mysql:/a.csv'])('%s is a file', (path) => {
  expect([isAddress(path), inputName(path)]).toEqual([false, 'a.csv']);
});

test.each([
  [0, false, 1],
  [2 ** 30, false, 4],
  [2 ** 30, true, 16],
  [2 ** 50, false, 1000],
])('%d bytes (gzip: %s) get %d reducers on Hadoop', (bytes, gzip, reducers) => {
  expect(reducersForSize({ left: { bytes, form: { gzip } }, right: { bytes: 0, form: {} } })).toBe(reducers);
});

test('a large file that may hold quotes is pointed out, unless it is in many parts', () => {
  const table = (form) => ({ name: 'a.csv', isInPlace: true, bytes: 2 ** 30, form });
  expect(unsplitFile('right', table({ quote: true })).remedy).toEqual({ side: 'right', option: 'quote', value: false });
  for (const form of [{ quote: false }, { quote: true, parts: 8 }])
    expect(unsplitFile('left', table(form))).toBeUndefined();
});
