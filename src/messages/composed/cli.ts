import type { Variant } from '../en';
import { digits } from '../format';
import { quoted, type JoinType } from '../kinds';
import { say, type Values } from '../phrases';
import { panel } from './panel';
import { facts, multiplies, type Both, type SizedKey } from './parts';
import { keyProspects, type KeyProspects } from './prospects';

interface Table {
  name: string;
  format?: Variant<'tableFormat'>;
  columns: string[];
  hasHeader: boolean;
  isInPlace?: boolean;
  form: {
    parts?: number;
    gzip?: boolean;
    delimiter?: string;
    quote?: boolean | 'backslash';
    archive?: string;
    table?: string;
    sheet?: string;
    encoding?: string;
    skip?: number;
  };
}

interface Counter {
  group: string;
  name: string;
  value: number;
}

const HEADER_NAMES = 3;

function header({ hasHeader, columns }: Table): string {
  if (!hasHeader) return say('cliTableRead.noHeader');
  const names = [...columns.slice(0, HEADER_NAMES).map(quoted), ...(columns.length > HEADER_NAMES ? ['…'] : [])];
  return say('cliTableRead.header', { names: names.join(' ') });
}

function howRead(table: Table, blankRows: number): string {
  const { parts, gzip, archive, table: chosen, delimiter = '', quote, sheet = '', encoding, skip } = table.form;
  // Hive never quotes, so there it is no news.
  const unquoted = quote === false && delimiter !== '\x01' && say('cliTableRead.unquoted');
  const escaped = quote === 'backslash' && say('cliTableRead.escaped');
  const ofFormat = {
    delimited: [say('cliTableRead.separator', { delimiter }), unquoted, escaped, header(table)],
    xlsx: [say('cliTableRead.sheet', { sheet }), header(table)],
    json: ['JSON'],
    parquet: ['Parquet'],
    imported: [say('cliTableRead.imported')],
    mysql: ['MySQL'],
    postgres: ['PostgreSQL'],
    sqlite: ['SQLite'],
  };
  return facts(
    table.isInPlace && say('cliTableRead.inPlace'),
    parts && say('tableShape.parts', { parts }),
    gzip && 'gzip',
    archive,
    chosen && say('cliTableRead.table', { table: chosen }),
    ...(table.format ? ofFormat[table.format] : []),
    encoding,
    skip && say('cliTableRead.linesSkipped', { skip }),
    blankRows && say('cliTableRead.blankRows', { blankRows }),
  );
}

export const cli = {
  cliTableRead: ({ table, records, blankRows }: { table: Table; records: number; blankRows: number }) =>
    say('cliTableRead', { name: table.name, records, facts: howRead(table, blankRows) }),
  cliJoined: ({ file, ...join }: Values<'cliJoined'> & { file?: string }) =>
    file === undefined ? say('cliJoined', join) : say('cliJoined.inFile', { ...join, file }),
  cliUnmatched: ({ text, ...fate }: { text: string; kept: boolean; type: JoinType }) =>
    `${text} ${panel.suchRows(fate)}`,
  cliGuessMultiplies: ({ key, blame }: { key: string; blame: SizedKey }) =>
    say('cliGuessMultiplies', { key, multiplies: multiplies(blame) }),
  cliNoClearKey({ candidates }: { candidates: (KeyProspects & { option: string; files: Both<string> })[] }) {
    const lines = candidates.map((candidate) => `  ${candidate.option}  (${keyProspects(candidate)})`);
    return lines.length === 0 ? say('cliNoClearKey.none') : [say('cliNoClearKey.some'), ...lines].join('\n');
  },

  cliPassword: ({ account, wasRefused }: { account: string; wasRefused: boolean }) =>
    say(wasRefused ? 'cliPassword.again' : 'cliPassword', { account }),
  cliSubmitted: ({ application, trackingUrl }: { application: string; trackingUrl?: string }) =>
    trackingUrl ? say('cliSubmitted.tracked', { application, trackingUrl }) : say('cliSubmitted', { application }),
  cliMapAndReduce: ({ map, reduce }: Values<'cliMapAndReduce'>) =>
    say('cliMapAndReduce', { map: Math.floor(100 * map), reduce: Math.floor(100 * reduce) }),
  cliCounters: ({ counters }: { counters: Counter[] }) =>
    counters
      .flatMap(({ group, name, value }, n) => [
        ...(group === counters[n - 1]?.group ? [] : [group]),
        `  ${name}=${digits(value)}`,
      ])
      .join('\n'),
};
