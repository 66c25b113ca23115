import { shorten } from '../messages/format';
import type { KeyedTables } from './columns';
import { both } from './sides';
import { RULES, type JoinType } from './joinTypes';

/** The lines that a step of the animation can light. */
export type CodeMark =
  | ('splits' | 'read' | 'tag' | 'partition' | 'sort' | 'spill' | 'fetch' | 'merge' | 'group')
  | ('receive' | 'split' | 'matched' | 'leftAlone' | 'rightAlone');

export type CodeLine = [text: string, mark?: CodeMark];

export const marked = (mark: CodeMark, lines: string[]): CodeLine[] => lines.map((line) => [line, mark]);

const MATCHED = {
  pairs: ['    for l in lefts, r in rights:', '      emit(l, r)'],
  'left once': ['    for l in lefts: emit(l)'],
  nothing: ['    drop(lefts, rights)'],
};

export function pseudocode({ tables, keyColumns }: KeyedTables, type: JoinType, reducers: number): CodeLine[] {
  const { matched, unmatched, rightColumns } = RULES[type];
  const key = both((side) => keyColumns[side].map((index) => shorten(tables[side].columns[index]!, 24)).join(', '));
  const keyLines =
    key.left === key.right
      ? [`  key = record[${key.left}]`]
      : [`  if tag == L: key = record[${key.left}]`, `  if tag == R: key = record[${key.right}]`];
  return [
    ['map(record):', 'read'],
    ...marked('tag', ['  tag = L or R, by its file', ...keyLines, '  emit(key, (tag, record))']),
    [''],
    [`partition by hash(key) mod ${reducers}`, 'partition'],
    ['sort by key', 'sort'],
    ['group by key', 'group'],
    [''],
    ['reduce(key, values):', 'receive'],
    ...marked('split', ['  lefts  = values tagged L', '  rights = values tagged R']),
    ['  if key and lefts and rights:'],
    ...marked('matched', MATCHED[matched]),
    ['  else:'],
    [unmatched.left ? `    for l in lefts: emit(l${rightColumns ? ', NULL' : ''})` : '    drop(lefts)', 'leftAlone'],
    [unmatched.right ? '    for r in rights: emit(NULL, r)' : '    drop(rights)', 'rightAlone'],
  ];
}
