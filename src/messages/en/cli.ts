import type { Both } from '../../join/description';
import type { JoinType } from '../../join/joinTypes';
import type { TableInfo } from '../../join/preview';
import { digits, type InFile } from '../format';
import { counted, delimiterName } from './words';

/** What the command line reports on standard error. */
export const cli = {
  cliWarning: ({ text }: { text: string }) => `warning: ${text}`,
  cliSeeOption: ({ option }: { option: string }) => `To change that, use ${option}.`,
  cliTableRead: ({
    table: { name, form, hasHeader },
    records,
    blankRows,
  }: {
    table: TableInfo;
    records: number;
    blankRows: number;
  }) =>
    `${name}: ${counted(records, 'record')} (separator ${delimiterName(form.delimiter)}, ${hasHeader ? 'header' : 'no header'}, ${form.encoding}${blankRows > 0 ? `, ${counted(blankRows, 'blank row')} skipped` : ''})`,
  cliJoined: ({ type, key, rows, file }: { type: JoinType; key: string; rows: number } & Partial<InFile>) =>
    `${type} join on ${key}: ${counted(rows, 'row')}${file === undefined ? '' : ` in ${file}`}`,
  cliUnmatched: ({ unmatched, kept }: { unmatched: Both<number>; kept: Both<boolean> }) =>
    `without a partner: ${(['left', 'right'] as const)
      .filter((side) => unmatched[side] > 0)
      .map((side) => `${digits(unmatched[side])} ${side} (${kept[side] ? 'kept' : 'dropped'})`)
      .join(', ')}`,
  cliNoClearKey: ({ candidates }: { candidates: { option: string; percent: Both<number> }[] }) =>
    candidates.length === 0
      ? 'No two columns share a name or values. Name the key with --on.'
      : [
          'No key is clearly the best. Name one:',
          ...candidates.map(
            ({ option, percent }) => `  ${option}  (matches ${percent.left}% of left rows, ${percent.right}% of right)`,
          ),
        ].join('\n'),
  cliPartsInKeyOrder: 'Part files are in key order, so --parts cannot be used with left-file order.',
  cliSameOutputs: 'The summary and the result need different names.',
};
