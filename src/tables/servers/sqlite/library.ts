// SQLite's own WebAssembly build, over a file system that holds only moments and has no way to write.
import initialize, { type Database, type Sqlite3Static } from '@sqlite.org/sqlite-wasm';
import type { Moment } from './moment';

const FILE_SYSTEM = 'moments';

export interface Library {
  sqlite: Sqlite3Static;
  open(moment: Moment): Database;
}

let loading: Promise<Library> | undefined;

export const library = (): Promise<Library> => (loading ??= initialize().then(withFileSystem));

function withFileSystem(sqlite: Sqlite3Static): Library {
  const { capi, wasm } = sqlite;
  const { SQLITE_OK } = capi;
  // It would print each error as well as throw it.
  sqlite.config.warn = () => undefined;
  /** By the address of SQLite's own record of each open file. */
  const moments = new Map<number, Moment>();
  let opening: Moment | undefined;

  const io = Object.assign(new capi.sqlite3_io_methods(), { $iVersion: 1 });
  // A view may ask for the time, or for a random number.
  const usual = new capi.sqlite3_vfs(capi.sqlite3_vfs_find('unix-none'));
  const { $szOsFile, $mxPathname, $xRandomness, $xCurrentTimeInt64 } = usual as typeof usual & Record<string, number>;
  const vfs = Object.assign(new capi.sqlite3_vfs(), {
    $iVersion: 2,
    $szOsFile,
    $mxPathname,
    $xRandomness,
    $xCurrentTimeInt64,
  });
  sqlite.vfs.installVfs({
    io: {
      struct: io,
      methods: {
        xRead(file, target, length, offset) {
          const isWhole = moments.get(file)!.read(wasm.heap8u().subarray(target, target + length), Number(offset));
          // Told of a short read, SQLite would take the rest of the page for zeros.
          return isWhole ? SQLITE_OK : capi.SQLITE_CORRUPT;
        },
        xFileSize: (file, size) => (wasm.poke(size, moments.get(file)!.size, 'i64'), SQLITE_OK),
        xClose: (file) => (moments.delete(file), SQLITE_OK),
        // So SQLite takes no lock, and looks for no journal or log.
        xDeviceCharacteristics: () => capi.SQLITE_IOCAP_IMMUTABLE as never,
        xFileControl: () => capi.SQLITE_NOTFOUND,
      },
    },
    vfs: {
      struct: vfs,
      name: FILE_SYSTEM,
      methods: {
        xOpen(_vfs, _name, file, flags, flagsOut) {
          if (!opening) return capi.SQLITE_CANTOPEN;
          moments.set(file, opening);
          wasm.pokePtr(file, io.pointer);
          if (flagsOut) wasm.poke(flagsOut, flags, 'i32');
          return SQLITE_OK;
        },
        xFullPathname: (_vfs, name, room, target) => (wasm.cstrncpy(target, name, room), SQLITE_OK),
      },
    },
  });

  return {
    sqlite,
    open(moment) {
      opening = moment;
      try {
        return new sqlite.oo1.DB({ filename: 'moment', flags: 'r', vfs: FILE_SYSTEM });
      } finally {
        opening = undefined;
      }
    },
  };
}
