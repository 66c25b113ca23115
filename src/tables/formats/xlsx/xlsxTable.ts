import { findColumn } from '../../../join/columns/columns';
import { JoinError, type Finding, type Place } from '../../../join/problem';
import { message, type Message } from '../../../messages';
import { explainDamage } from '../../storage/fileErrors';
import { detectHeader, namedHeader } from '../../shape/header';
import { keyProblem, readHeading } from '../../shape/heading';
import { totalsLabel } from '../../shape/notRecords';
import { OddRows } from '../../shape/oddRows';
import { packRows } from '../../packRows';
import { describeTable } from '../../shape/sample';
import { stacked } from '../../shape/stacked';
import type { Draft, Source } from '../../table';
import { foldHeader, mergeFiller } from './merges';
import { readSheet } from './readSheet';
import { columnLetters } from './references';
import { SheetSurvey } from './sheetSurvey';
import { openWorkbook, type Sheet, type Workbook } from './workbook';

/** Several workbooks are lined up by column name. */
export async function openXlsx(source: Source): Promise<Draft> {
  const { files } = source;
  if (files.length === 1) return openSheet(source);
  const drafts: Draft[] = [];
  for (const file of files) drafts.push(await openSheet({ ...source, name: file.name, files: [file] }));
  return {
    rows: drafts[0]!.rows,
    finish: (otherRows) =>
      stacked(
        source,
        drafts.map((draft) => draft.finish(otherRows)),
      ),
  };
}

async function openSheet(source: Source): Promise<Draft> {
  const { side, keyRefs } = source;
  const file = source.files[0]!;
  const workbook = await openWorkbook(file).catch((error: unknown) => {
    throw explainDamage(error, file.name, 'xlsx');
  });
  const survey = await surveyChosenSheet(workbook, source);
  const { sheet, margin, width, head, merges } = survey;
  const placeOf = (line: number): Place => ({ side, line, part: file.part });
  async function* rowsBelow(line: number) {
    const fill = mergeFiller(merges);
    for await (const { rows, done } of readSheet(workbook, sheet)) {
      for (const row of rows) {
        row.cells.splice(0, margin);
        fill(row);
      }
      yield { rows: rows.filter((row) => row.line > line), done };
    }
  }

  const rows = head.map(({ cells }) => cells);
  // A header may have been typed in since the sheet was marked, or be skipped.
  const heedsMark = !source.input.skip && namedHeader(rows, keyRefs) === undefined;
  const stated = source.input.header ?? (heedsMark ? sheet.mark?.header : undefined);
  return {
    rows,
    finish(otherRows) {
      const verdict = detectHeader(rows, { stated, keyRefs, otherRows });
      const folded = stated === false ? undefined : foldHeader(head, merges, verdict.row, keyRefs);
      const heading = folded
        ? readHeading(source, file, folded.rows, { row: folded.row, doubtful: false }, width)
        : readHeading(source, file, head, verdict, width);
      const { header, sample, findings } = heading;
      const skip = (folded?.firstLine ?? (header ?? head[0])?.line ?? 1) - 1;
      const form = { sheet: sheet.name, sheets: workbook.sheets.map(({ name }) => name), skip };
      const above = header?.line ?? skip;
      const types = survey.typesBelow(above);
      return {
        info: describeTable(source, 'xlsx', form, { ...heading, types }),
        sample,
        sampleParts: sample.map(() => file.part),
        keyProblem: keyProblem(source, head, heading, form.sheets.length > 1 ? 'sheet' : undefined),
        // Its text came from Excel, and a CSV goes back there intact only with the mark.
        wantsBom: true,
        read: (options) => ({
          cuts: () => packRows(source, width, () => rowsBelow(above), options),
          report() {
            const oddRows = new OddRows();
            oddRows.blank = Math.max(
              0,
              survey.lastLine - above - (survey.rows - head.filter(({ line }) => line <= above).length),
            );
            for (const { line, cells } of survey.lastRows) {
              const label = line > above && totalsLabel(cells);
              if (label) oddRows.addTotals(file.name, placeOf(line), label);
            }
            return oddRows.report(source, width, [...findings, ...uncalculated(file.name, survey, placeOf)]);
          },
        }),
      };
    },
  };
}

function uncalculated(
  file: string,
  { uncalculated: { count, first } }: SheetSurvey,
  placeOf: (line: number) => Place,
): Finding[] {
  if (!first[0]) return [];
  const place = placeOf(first[0].line);
  const what = message('uncalculated', { file, count, cell: `${columnLetters(first[0].column)}${place.line}` });
  const examples = first.map(({ line }) => ({ place: placeOf(line) }));
  return [{ kind: 'formulas', severity: 'warning', side: place.side, message: what, count, place, examples }];
}

/** The sheet that is named, or else the first visible one that has data. */
async function surveyChosenSheet(workbook: Workbook, source: Source): Promise<SheetSurvey> {
  const { side, input } = source;
  const { name: file } = workbook;
  const skip = input.skip ?? 0;
  const refusal = (what: Message, option: 'sheet' | 'skip') => new JoinError(what, { remedy: { side, option } });
  const candidates = candidateSheets(workbook, source);
  for (const sheet of candidates) {
    const survey = await SheetSurvey.of(workbook, sheet, skip);
    const { rows, lastLine: last } = survey;
    if (rows === 0 && last > 0)
      throw refusal(message('skippedWholeSheet', { file, sheet: sheet.name, skip, last }), 'skip');
    if (rows > 0 || sheet.mark?.header === false) return survey;
  }
  const sheets = workbook.sheets.map(({ name }) => name);
  const sheet = candidates[0]!.name;
  if (sheets.length === 1) throw refusal(message('emptySheet', { file, sheet }), 'sheet');
  if (input.sheet === undefined) throw refusal(message('noSheetWithData', { file, sheets }), 'sheet');
  throw refusal(message('emptySheetAmong', { file, sheet, sheets }), 'sheet');
}

function candidateSheets({ name: file, sheets }: Workbook, { side, input }: Source): Sheet[] {
  const names = sheets.map(({ name }) => name);
  if (names.length === 0) throw new JoinError(message('unreadableFormat', { file }));
  const visible = sheets.filter(({ hidden }) => !hidden);
  if (input.sheet === undefined) return visible.length > 0 ? visible : sheets;
  const index = findColumn(names, input.sheet);
  if (index !== undefined) return [sheets[index]!];
  const what = message('unknownSheet', { file, sheet: input.sheet, sheets: names });
  throw new JoinError(what, { usage: true, remedy: { side, option: 'sheet' } });
}
