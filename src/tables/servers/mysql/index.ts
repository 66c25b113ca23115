import type { Driver } from '../driver';
import { listTables, openMysql, tableSize } from './mysqlTable';
import { Snapshot } from './snapshot';

export const connect: Driver = async (address, password, signal) => {
  const snapshot = await Snapshot.open(address, password, signal);
  return (
    snapshot && {
      open: (table, name) => openMysql(snapshot, table, name),
      bytesOf: async (table) => (await tableSize(snapshot, table)).bytes,
      listTables: (database) => listTables(snapshot, database),
      close: () => snapshot.close(),
    }
  );
};
