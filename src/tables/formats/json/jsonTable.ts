import { findColumn, headerNames } from '../../../join/columns/columns';
import { UNTYPED } from '../../../join/columns/columnTypes';
import { WHOLE_OBJECT } from '../../../join/inputs/formats';
import type { Cell } from '../../../join/keys/keys';
import { keyNames, settledDraft } from '../../shape/namedTable';
import { describeTable, sampleRows } from '../../shape/sample';
import { TextSource } from '../../storage/text';
import type { Draft, Source } from '../../table';
import { surveyFile } from './fileSurvey';
import { jsonCuts, type JsonPart } from './jsonCuts';
import { surveyLines } from './linesSurvey';
import { dotted, reachOf, shownFields } from './nested';
import { TableSurvey } from './tableSurvey';
import { Unwrapping } from './unwrapping';

/** Any record may bring a new field or change a column's type, so opening scans them all. There may be no file. */
export async function openJson(source: Source): Promise<Draft> {
  const { side, files, input, keyRefs, readSplits } = source;
  const reach = reachOf(source);
  const survey = new TableSurvey(reach);
  const unwrapping = new Unwrapping(source);
  const parts: JsonPart[] = [];
  const sampleParts: (string | undefined)[] = [];
  for (const file of files) {
    const text = await TextSource.open(file, side, input.encoding);
    const array = await unwrapping.arrayOf(text);
    const inLines = !array && readSplits && (await surveyLines(text, survey, readSplits));
    parts.push({ text, boundaries: inLines || (await surveyFile(text, survey, array)) });
    while (sampleParts.length < survey.sample.length) sampleParts.push(file.part);
  }

  const met = survey.scanner.names.length > 0 ? survey.scanner.names : keyNames(keyRefs);
  const shown = shownFields(met, reach, (field) => survey.holdsValue(field));
  const columns = headerNames(shown.map((field) => dotted(met[field]!)));
  if (unwrapping.mayBeRecord && keyRefs.some((ref) => findColumn(columns, ref) === undefined))
    return openJson({ ...source, input: { ...input, table: WHOLE_OBJECT } });
  const found = survey.types;
  const types = shown.map((field) => found[field] ?? UNTYPED);
  const sample = survey.sample
    .slice(0, sampleRows(columns.length))
    .map((cells): Cell[] => shown.map((field) => cells[field] ?? null));
  const first = parts[0]?.text;
  const form = { encoding: first?.encoding, ...unwrapping.form };
  const fields = { names: [...new Set([...shown.map((field) => met[field]!), ...met])], width: columns.length, reach };
  return settledDraft({
    info: describeTable(source, 'json', form, { columns, hasHeader: true, types, sample }),
    sample,
    sampleParts,
    wantsBom: first?.wantsBom(input.encoding) ?? false,
    read: (options) => ({
      cuts: () => jsonCuts(parts, fields, options),
      report: () => ({ blankRows: 0, findings: [] }),
    }),
  });
}
