import { isAscii } from 'node:buffer';
import { findAnswers } from '../../app/lab/answerFiles';
import { markAnswers } from '../../app/lab/markAnswers';
import { outputDelimiterOf } from '../../join/formats';
import { JoinError } from '../../join/problem';
import { passes } from '../../lab/attempt';
import { message, t } from '../../messages';
import { delimitedText } from '../../tables/formats/delimited/writeText';
import { checkFileTarget, writeWholeFile, type Target } from '../../tables/output/outputFile';
import { print, say } from '../terminal';
import { MARKS_HEADER, marksRow } from './marksTable';
import { DIST, withSavedLab } from './savedLab';
import { inDetail, inOneLine } from './reportAttempt';

export interface CheckOptions {
  output?: string;
  force?: boolean;
}

export async function check(file: string, names: string[], options: CheckOptions, signal: AbortSignal): Promise<void> {
  const { exercise, inputs } = await withSavedLab(file, signal, async ({ exercise, inputs }) => ({ exercise, inputs }));
  const { answers, passedOver } = await findAnswers(names);
  const target = await marksTarget(options, [...inputs, ...answers]);
  if (passedOver.length > 0) say(t('filesPassedOver', { files: passedOver }));

  const report = answers.length === 1 ? inDetail : inOneLine;
  const table = [MARKS_HEADER];
  let wrong = 0;
  for await (const [answer, attempt] of markAnswers(exercise, answers, DIST, signal)) {
    table.push(marksRow(exercise, answer, attempt));
    if (!passes(attempt)) wrong++;
    await print([report(exercise, answer, attempt)], signal);
  }
  if (target) {
    const text = delimitedText(table, outputDelimiterOf(target.path));
    // Without the mark, Excel would garble the students' names.
    await writeWholeFile(target, isAscii(text) ? text : `\ufeff${text.toString()}`);
  }
  if (wrong > 0) throw new JoinError(message('answersWrong', { count: wrong, of: answers.length }));
}

async function marksTarget({ output, force = false }: CheckOptions, inputs: string[]): Promise<Target | undefined> {
  if (output === undefined) return undefined;
  if (!/\.[ct]sv$/i.test(output)) throw new JoinError(message('marksAreText', { file: output }), { usage: true });
  const target = { path: output, replace: force, inputs };
  await checkFileTarget(target);
  return target;
}
