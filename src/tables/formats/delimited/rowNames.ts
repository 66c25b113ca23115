import { findColumn, headerNames } from '../../../join/columns/columns';
import type { Heading } from '../../shape/heading';
import type { TextRow } from './head';

const ROW_NAMES = 'row';

/** The header is one cell short of every row, and the cell beyond it is not always empty. */
export function isHeaderShort({ header, sample }: Heading): boolean {
  const width = (header?.cells.length ?? NaN) + 1;
  return sample.every((row) => row.length === width) && sample.some((row) => row.at(-1)!.trim() !== '');
}

/** R writes each row's name first, and gives that column no name. Nothing if the file is not like that. */
export function withRowNames(heading: Heading): Heading | undefined {
  if (!isHeaderShort(heading)) return undefined;
  const { sample } = heading;
  const { cells, quotedCells } = heading.header as TextRow;
  // Where each row has a stray separator, as in `1,Smith, John`, a space tends to follow it.
  const mayBeStray = sample.length < 2 || sample.some((row) => row.some((cell) => /^ \S/.test(cell)));
  if (quotedCells === 0 && mayBeStray) return undefined;
  const names = headerNames(cells);
  const own = findColumn(names, ROW_NAMES) === undefined ? ROW_NAMES : '';
  return { ...heading, columns: headerNames([own, ...names]) };
}
