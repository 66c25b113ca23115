import type { Variant } from '../en';
import { capital, digits } from '../format';
import { delimiterName, type JoinType } from '../kinds';
import { say, type Values } from '../phrases';
import { facts, type Both } from './parts';

interface Progress {
  phase: Variant<'working'>;
  bytes?: number;
  totalBytes?: number;
}

interface TableShape {
  format: Variant<'tableFormat'>;
  columns: number;
  parts?: number;
  gzip?: boolean;
  archive?: string;
}

function megabytesOf({ bytes, totalBytes }: Progress): string {
  if (bytes === undefined || totalBytes === undefined) return '';
  return `${digits(Math.round(bytes / 1e6))} / ${digits(Math.round(totalBytes / 1e6))} MB`;
}

export const panel = {
  typeName: ({ type }: { type: JoinType }) => capital(say(`joinType.${type}`)),
  typeMeaning: ({ type, ...files }: Both<string> & { type: JoinType }) => say(`typeMeaning.${type}`, files),
  kindName: ({ kind }: { kind: Variant<'kindName'> }) => say(`kindName.${kind}`),
  kindFilter: ({ kind }: { kind: Variant<'kindName'> }) => capital(say(`kindName.${kind}`)),
  keyColumn: (key: Values<'keyColumn.part'>) => capital(say(key.part > 1 ? 'keyColumn.part' : 'keyColumn', key)),
  fate: ({ rows, kept }: { rows: string; kept: boolean }) => say(kept ? 'fate.kept' : 'fate.dropped', { rows }),
  suchRows: ({ type, kept }: { type: JoinType; kept: boolean }) =>
    say(kept ? 'suchRows.kept' : 'suchRows.dropped', { type }),

  separatorName({ delimiter }: { delimiter: string }) {
    const name = delimiterName(delimiter);
    return name ? capital(name) : delimiter;
  },
  tableShape: ({ format, columns, parts, gzip, archive }: TableShape) =>
    facts(
      say(`tableFormat.${format}`),
      gzip && 'gzip',
      archive,
      parts && say('tableShape.parts', { parts }),
      say('tableShape.columns', { columns }),
    ),

  working: (progress: Progress) => `${say(`working.${progress.phase}`)} ${megabytesOf(progress)}`,
  changeSetting: ({ setting }: { setting: Variant<'changeSetting'> }) => say(`changeSetting.${setting}`),
  mappers({ first, count }: { first: number; count: number }) {
    if (count === 0) return say('mappers.none');
    return say(count === 1 ? 'mappers.one' : 'mappers.several', { first, last: first + count - 1 });
  },
};
