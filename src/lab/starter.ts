import { inLanguage } from '../join/saved/notes';
import { SIDES, type Side } from '../join/sides';
import { t, type Language } from '../messages';
import { inert } from '../messages/format';
import type { Join } from '../join/description';
import { allRecords, type Exercise } from './exercise';

/** The file is read in half a window. */
const LINE_LENGTH = 44;

/** The file that a student starts from. Its types are in comments, so it runs as it stands. */
export function starterFor(exercise: Exercise, join: Join, language: Language): string {
  const { type, files, columns } = exercise;
  const hasNulls = allRecords(exercise).some(({ cells }) => cells.includes(null));
  const brief = [
    t('labGoal', { type, ...files }),
    ...(join.task ? inLanguage(join.task, language).split(/\r?\n/) : []),
    '',
    ...SIDES.flatMap((side) => describeFile(exercise, side)),
    '',
    ...(join.match?.length ? [t('starterRules', { rules: join.match })] : []),
    ...(join.nulls?.length ? [t('starterNulls', { texts: join.nulls })] : []),
    t('starterRow', { columns: columns.map(({ name }) => name).join(', ') }),
  ];
  // No name may end the comment that it stands in.
  const fileType = SIDES.map((side) => JSON.stringify(files[side]).replace(/\*\/|[\u2028\u2029]/g, escaped)).join(
    ' | ',
  );
  return `// @ts-check
${comment('// ', brief)}

/**
${comment(' * ', [t('starterMap')])}
 * @param {${hasNulls ? '(string | null)[]' : 'string[]'}} cells
 * @param {${fileType}} file
 * @param {(key: string, value: any) => void} emit
${comment(' *   ', [t('starterValue')])}
 */
export function map(cells, file, emit) {
  
}

/**
${comment(' * ', [t('starterReduce')])}
 * @param {string} key
 * @param {Iterable<any>} values
${comment(' *   ', [t('starterValues')])}
 * @param {(row: (string | number | null)[]) => void} emit
${comment(' *   ', [t('starterEmit')])}
 */
export function reduce(key, values, emit) {
  
}
`;
}

const comment = (start: string, paragraphs: string[]): string =>
  paragraphs
    .flatMap(wrapped)
    .map((line) => (start + inert(line)).trimEnd())
    .join('\n');

const escaped = (text: string): string =>
  text.replace(/./gs, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

function describeFile({ files, tables, keyColumns }: Exercise, side: Side): string[] {
  const { columns } = tables[side];
  return [
    `${files[side]}: [${columns.join(', ')}]`,
    `  ${t('starterKey', { cells: keyColumns[side].map((index) => columns[index]!) })}`,
  ];
}

/** At spaces, or after a Chinese clause. */
function wrapped(text: string): string[] {
  const lines = [''];
  for (const word of text.split(/(?<=[ 。，])/)) {
    const line = lines.at(-1)!;
    if (line.trim() && widthOf(line + word) > LINE_LENGTH) lines.push(word);
    else lines[lines.length - 1] += word;
  }
  return lines;
}

const widthOf = (text: string): number => text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
