import { readFile } from 'node:fs/promises';
import type { PasswordSource } from '../../join/inputs/access';
import {
  accountOf,
  DATABASES,
  type DatabaseAddress,
  type DatabaseServer,
  type TableName,
} from '../../join/inputs/databaseAddress';
import { JoinError } from '../../join/problem';
import { message } from '../../messages';
import { explainFileError } from '../storage/fileErrors';
import type { Draft } from '../table';

const PASSWORD_TRIES = 3;
const DENIED = { mysql: 'mysqlDenied', postgres: 'postgresDenied' } as const;

/** A connection that sees its server as it stood when it was opened, and can change nothing. */
export interface Session {
  open(table: TableName, name: string): Promise<Draft>;
  bytesOf(table: TableName): Promise<number>;
  listTables(database?: string): Promise<TableName[]>;
  close(): void;
}

/** Gives nothing if the user name or the password is refused. */
export type Driver = (address: DatabaseAddress, password: string, signal: AbortSignal) => Promise<Session | undefined>;

/** What a message about a server says of it. */
export const about = (server: DatabaseServer) => ({
  account: accountOf(server),
  product: DATABASES[server.kind].product,
});

export async function logIn(driver: Driver, address: DatabaseAddress, passwords: PasswordSource, signal: AbortSignal) {
  const account = accountOf(address);
  let password = await passwords(account, false, address);
  if (password === undefined) throw new JoinError(message('noPassword', { account }));
  for (let tries = 1; password !== undefined; tries++) {
    const session = await driver(address, password, signal);
    if (session) return session;
    password = tries < PASSWORD_TRIES ? await passwords(account, true, address) : undefined;
  }
  throw new JoinError(message(DENIED[address.kind], { account }));
}

/** The certificate of the authority to trust, if one was named. */
export async function authorityOf({ caFile }: DatabaseServer): Promise<Buffer | undefined> {
  try {
    return caFile ? await readFile(caFile) : undefined;
  } catch (error) {
    throw explainFileError(error, 'cannotRead', caFile!);
  }
}
