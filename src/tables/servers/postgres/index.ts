import type { Driver } from '../driver';
import { listTables, openPostgres, tableSize } from './postgresTable';
import { Snapshot } from './snapshot';

export const connect: Driver = async (address, password, signal) => {
  const snapshot = await Snapshot.open(address, password, signal);
  return (
    snapshot && {
      open: (table, name) => openPostgres(snapshot, table, name),
      bytesOf: async (table) => (await tableSize(snapshot, table)).bytes,
      listTables: () => listTables(snapshot),
      close: () => snapshot.close(),
    }
  );
};
