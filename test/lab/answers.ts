import path from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../../scripts/paths';
import { openExercise } from '../../src/app/lab/openLab';
import { threadSandbox } from '../../src/app/lab/threadSandbox';
import { readSavedJoin } from '../../src/app/savedJoinFile';
import { RULES } from '../../src/join/joinTypes';

export const LABS = path.join(ROOT, 'media', 'labs');

export const labJoin = (name: string) => readSavedJoin(path.join(LABS, name, `${name}.join.json`));
export const labExercise = async (name: string) => openExercise(await labJoin(name));

export function sandboxFor(exercise) {
  const sandbox = threadSandbox(exercise, path.join(ROOT, 'dist'));
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** A student's answer to a join on one column. It is right, unless some of its parts are replaced. */
export function answerTo({ files, keyColumns, tables, type }, changes = {}): string {
  const [leftKey, rightKey] = [keyColumns.left[0], keyColumns.right[0]];
  const { matched, unmatched } = RULES[type];
  const parts = {
    top: '',
    key: `cells[file === LEFT ? ${leftKey} : ${rightKey}]`,
    value: '{ file, cells }',
    skips: 'false',
    lists: 'const left = [], right = [];',
    collect: 'for (const value of values) (value.file === LEFT ? left : right).push(value.cells);',
    isMatched: "key !== '' && left.length > 0 && right.length > 0",
    pair:
      { pairs: 'for (const l of left) for (const r of right) emit(row(l, r));', nothing: '' }[matched] ??
      'for (const l of left) emit(l);',
    keepsLeft: unmatched.left,
    keepsRight: unmatched.right,
    row: RULES[type].rightColumns ? '[...l, ...rest(r)]' : 'l',
    absent: 'null',
    ...changes,
  };
  return `const LEFT = ${JSON.stringify(files.left)}; ${parts.top}
export function map(cells, file, emit) {
  if (!(${parts.skips})) emit(${parts.key}, ${parts.value});
}
const rest = (r) => r.filter((_, n) => n !== ${rightKey});
const row = (l, r) => ${parts.row};
const absent = (width) => Array(width).fill(${parts.absent});
export function reduce(key, values, emit) {
  ${parts.lists}
  ${parts.collect}
  if (${parts.isMatched}) { ${parts.pair} return; }
  if (${parts.keepsLeft}) for (const l of left) emit(row(l, absent(${tables.right.columns.length})));
  if (${parts.keepsRight}) for (const r of right) emit(row(absent(${tables.left.columns.length}).with(${leftKey}, key), r));
}
`;
}
