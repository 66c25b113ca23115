import type { DatabaseServer } from './databaseAddress';

/** Finds an account's password. After a refusal it gives another, or nothing to give up. */
export type PasswordSource = (
  account: string,
  wasRefused: boolean,
  server: DatabaseServer,
) => Promise<string | undefined>;

/** Where the user's programs are. One that is left out comes from the environment, or else from the PATH. */
export interface HadoopInstall {
  hadoopHome?: string;
  javaHome?: string;
}

/** What the command line or the editor must supply for a join to reach servers. */
export interface ServerAccess {
  password: PasswordSource;
  hadoop: () => Promise<HadoopInstall>;
  /** Something of ours could not be removed from the cluster. */
  leftover: (name: string) => void;
  /** The folder of the job's Java sources. */
  javaSources: string;
  /** Where a SQLite file that is in use is copied to. Left out, the system's temporary folder. */
  tempDir?: string;
}
