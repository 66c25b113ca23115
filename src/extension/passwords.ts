import type { Memento, SecretStorage } from 'vscode';
import {
  accountOf,
  DATABASES,
  formatDatabase,
  parseDatabase,
  type DatabaseServer,
} from '../join/inputs/databaseAddress';

/** Addresses with no table, and never a password, the last used first. The keys date from when all were MySQL's. */
export const CONNECTIONS = 'mysqlConnections';
const ALLOWED = 'mysqlAllowed';

export interface PasswordQuestions {
  /** Whether a password that was not typed for this address may go to it. No answer gives up. */
  consent(server: DatabaseServer, address: string, isStored: boolean): Thenable<'send' | 'type' | undefined>;
  password(address: string, wasRefused: boolean): Thenable<string | undefined>;
}

/** All that decides who can read a password: the account, the TLS mode and the authority that is trusted. */
const addressOf = (server: DatabaseServer): string =>
  formatDatabase({ ...server, database: undefined, table: undefined });

/** Version 0.1 kept one password for an account, whatever the connection. */
const accountSecret = (server: DatabaseServer): string => `${server.kind}:${accountOf(server)}`;

/** A saved join can name any server, so a password goes only to an address that the user has seen and accepted. */
export class Passwords {
  constructor(
    private readonly storage: { secrets: SecretStorage; globalState: Memento },
    private readonly ask: PasswordQuestions,
    private readonly environment: Record<string, string | undefined>,
  ) {}

  async find(server: DatabaseServer, wasRefused: boolean): Promise<string | undefined> {
    const { secrets } = this.storage;
    const address = addressOf(server);
    const allowed = await this.allowed();
    if (wasRefused) {
      await secrets.delete(address);
      return this.typed(address, true);
    }
    const own = await secrets.get(address);
    if (own !== undefined) return own;

    const stored = await secrets.get(accountSecret(server));
    const shared = stored ?? this.environment[DATABASES[server.kind].passwordVariable];
    if (shared === undefined) return this.typed(address, false);
    if (allowed.includes(address)) return shared;
    const answer = await this.ask.consent(server, address, stored !== undefined);
    if (answer !== 'send') return answer && this.typed(address, false);
    await this.allow([...(await this.allowed()), address]);
    return shared;
  }

  async forget(server: DatabaseServer): Promise<void> {
    const address = addressOf(server);
    await this.allow((await this.allowed()).filter((other) => other !== address));
    for (const name of [address, accountSecret(server)]) await this.storage.secrets.delete(name);
  }

  private async typed(address: string, wasRefused: boolean): Promise<string | undefined> {
    const password = await this.ask.password(address, wasRefused);
    if (password !== undefined) await this.storage.secrets.store(address, password);
    return password;
  }

  /** It starts as the connections that version 0.1 remembered, each of which the user typed and logged in to. */
  private async allowed(): Promise<string[]> {
    const { globalState } = this.storage;
    if (!globalState.get(ALLOWED)) {
      const remembered = globalState.get<string[]>(CONNECTIONS, []).map(parseDatabase);
      await this.allow(remembered.filter(({ kind }) => kind === 'mysql').map(addressOf));
    }
    return globalState.get(ALLOWED, []);
  }

  private allow(addresses: string[]): Thenable<void> {
    return this.storage.globalState.update(ALLOWED, addresses);
  }
}
