import { expect, test } from 'vitest';
import { Passwords } from '../../src/extension/passwords';
import { parseDatabase } from '../../src/join/inputs/databaseAddress';

const SERVER = 'mysql://ana@db.invalid:3306';
const VERIFIED = `${SERVER}?ssl-mode=required`;

/** A user who gives these answers in turn, and then none. */
function profile({ stored = {}, remembered = [], variable = 'MYSQL_PWD', environment, answers = [] }) {
  const [secrets, state] = [new Map(Object.entries(stored)), new Map([['mysqlConnections', remembered]])];
  const storage = {
    secrets: Object.assign(secrets, { store: secrets.set }),
    globalState: {
      get: (key, otherwise) => state.get(key) ?? otherwise,
      update: (key, value) => state.set(key, value),
    },
  };
  const asked = [];
  const ask = (question) => async () => (asked.push(question), answers.shift());
  const passwords = new Passwords(
    storage,
    { consent: ask('consent'), password: ask('password') },
    { [variable]: environment },
  );
  return {
    asked,
    state,
    find: (address, wasRefused = false) => passwords.find(parseDatabase(address), wasRefused),
    forget: (address) => passwords.forget(parseDatabase(address)),
  };
}

test('MYSQL_PWD goes to an address once that is allowed, for any of its tables, until it is forgotten', async () => {
  const { find, forget, asked } = profile({ environment: 'secret', answers: [undefined, 'send'] });
  expect([await find(SERVER), await find(SERVER), await find(`${SERVER}/shop/visits`)]).toEqual([
    undefined,
    'secret',
    'secret',
  ]);
  expect(asked).toEqual(['consent', 'consent']);
  await forget(SERVER);
  expect(await find(SERVER)).toBeUndefined();
});

test.each([
  SERVER,
  `${SERVER}?ssl-mode=disabled`,
  `${SERVER}?ssl-ca=theirs.pem`,
  VERIFIED.replace('3306', '3307'),
  VERIFIED.replace('ana', 'bo'),
  VERIFIED.replace('db.', 'other.'),
])('no password that is in use with verified TLS goes unasked to %s', async (other) => {
  const typed = profile({ answers: ['secret'] });
  const allowed = profile({ environment: 'secret', answers: ['send'] });
  const released = profile({
    stored: { 'mysql:ana@db.invalid:3306': 'secret' },
    remembered: [`${SERVER}/shop?ssl-mode=required`],
  });
  for (const { find } of [typed, allowed, released])
    expect([await find(VERIFIED), await find(VERIFIED), await find(other)]).toEqual(['secret', 'secret', undefined]);
});

test('typing a password for an address does not allow MYSQL_PWD for it', async () => {
  const { find, state } = profile({ environment: 'secret', answers: ['type', 'theirs'] });
  expect(await find(SERVER)).toBe('theirs');
  state.set('mysqlConnections', [SERVER]);
  expect([await find(SERVER, true), await find(SERVER)]).toEqual([undefined, undefined]);
});

test('each kind of server is offered only its own passwords', async () => {
  const postgres = `${SERVER.replace('mysql', 'postgres')}/shop`;
  const ofMysql = profile({ environment: 'secret', stored: { 'mysql:ana@db.invalid:3306': 'old', [SERVER]: 'own' } });
  expect([await ofMysql.find(postgres), ofMysql.asked]).toEqual([undefined, ['password']]);
  const { find, asked } = profile({ variable: 'PGPASSWORD', environment: 'secret', answers: ['send'] });
  expect([await find(postgres), await find(`${postgres}/s.t`), await find(SERVER)]).toEqual([
    'secret',
    'secret',
    undefined,
  ]);
  expect(asked).toEqual(['consent', 'password']);
});
