import path from 'node:path';
import { both, opposite, type Both, type Job, type Side } from '../join/description';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { fileSource, textSource } from './byteSource';
import { delimitedTable, sniffDelimited } from './delimited/delimitedTable';
import { isOtherFormat } from './formats';
import type { Table } from './table';
import { TextSource } from './text';

/** The text of open editors that differs from the disk, by path. */
export type UnsavedTexts = Record<string, string>;

/** Opens both inputs together, because each is evidence for whether the other has a header. */
export async function openTables(job: Job, unsaved: UnsavedTexts = {}): Promise<Both<Table>> {
  const names = displayNames(both((side) => job[side].path));
  const sniff = async (side: Side) => {
    const input = job[side];
    if (isOtherFormat(input.path)) throw new JoinError(message('unreadableFormat', { file: names[side] }));
    const bytes = Object.hasOwn(unsaved, input.path)
      ? textSource(names[side], unsaved[input.path]!)
      : await fileSource(names[side], input.path);
    const keyRefs = job.on.map((part) => part[side]);
    return sniffDelimited(await TextSource.open(bytes, side, input.encoding), input, keyRefs);
  };
  const files = { left: await sniff('left'), right: await sniff('right') };
  const isSelfJoin = path.resolve(job.left.path) === path.resolve(job.right.path);
  return both((side) =>
    delimitedTable(files[side], isSelfJoin ? [] : files[opposite(side)].rows.map(({ cells }) => cells)),
  );
}

/** File names, with their folders where the names alone would be the same. */
function displayNames(paths: Both<string>): Both<string> {
  const names = both((side) => path.basename(paths[side]));
  if (names.left !== names.right || paths.left === paths.right) return names;
  return both((side) => path.join(path.basename(path.dirname(paths[side])), names[side]));
}
