import { isAscii } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { findAnswers } from '../../app/lab/answerFiles';
import { markAnswers } from '../../app/lab/markAnswers';
import { outputDelimiterOf } from '../../join/inputs/formats';
import { JoinError } from '../../join/problem';
import { passes } from '../../lab/attempt';
import { message, t } from '../../messages';
import { delimitedText } from '../../tables/formats/delimited/writeText';
import { checkFileTarget, writeWholeFile, type Target } from '../../tables/output/outputFile';
import { DIST } from '../dist';
import { keepPipes } from '../pipes';
import { print, say } from '../terminal';
import { MARKS_HEADER, marksRow } from './marksTable';
import { withSavedLab } from './savedLab';
import { inDetail, inOneLine } from './reportAttempt';

export interface CheckOptions {
  output?: string;
  force?: boolean;
}

export async function check(file: string, names: string[], options: CheckOptions, signal: AbortSignal): Promise<void> {
  const { exercise, inputs } = await withSavedLab(file, signal, async ({ exercise, inputs }) => ({ exercise, inputs }));
  const { answers: found, passedOver } = await findAnswers(names);
  // A folder of answers may also hold the lab's own files, and the marks from last time.
  const isOwn = (answer: string): boolean =>
    inputs.some((input) => isSame(input, answer)) || (isSame(options.output, answer) && holdsMarks(answer));
  const answers = found.every(isOwn) ? found : found.filter((answer) => !isOwn(answer));
  const target = await marksTarget(options, [...inputs, ...answers]);
  if (passedOver.length > 0) say(t('filesPassedOver', { files: passedOver }));

  const report = answers.length === 1 ? inDetail : inOneLine;
  const table = [MARKS_HEADER];
  let wrong = 0;
  // Among a class's answers, a pipe that nobody writes to would stop the rest.
  await keepPipes(answers.length === 1 ? answers : [], { signal }, async (fileOf) => {
    for await (const [read, attempt] of markAnswers(exercise, answers.map(fileOf), DIST, signal)) {
      const answer = answers.length === 1 ? answers[0]! : read;
      table.push(marksRow(exercise, answer, attempt));
      if (!passes(attempt)) wrong++;
      // Each call listens to its signal for good, so each gets its own.
      await print([report(exercise, answer, attempt)], AbortSignal.any([signal]));
    }
  });
  if (target) {
    const text = delimitedText(table, outputDelimiterOf(target.path));
    // Without the mark, Excel would garble the students' names.
    await writeWholeFile(target, isAscii(text) ? text : `\ufeff${text.toString()}`);
  }
  if (wrong > 0) throw new JoinError(message('answersWrong', { count: wrong, of: answers.length }));
}

const isSame = (one: string | undefined, other: string): boolean =>
  one !== undefined && path.relative(one, other) === '';

const holdsMarks = (file: string): boolean =>
  existsSync(file) && /^\ufeff?answer[,\t]result[,\t]/.test(readFileSync(file, 'utf8'));

async function marksTarget({ output, force = false }: CheckOptions, inputs: string[]): Promise<Target | undefined> {
  if (output === undefined) return undefined;
  if (!/\.[ct]sv$/i.test(output)) throw new JoinError(message('marksAreText', { file: output }), { usage: true });
  const target = { path: output, replace: force, inputs };
  await checkFileTarget(target);
  return target;
}
