// JSON Lines can be surveyed on all threads, in pieces cut at line ends. If every piece is whole records, so is the file.
import { LIMITS, MIB } from '../../../join/limits';
import type { ReadSplits, Split } from '../../split';
import { readStretch, type FileStretch } from '../../storage/stretch';
import type { TextSource } from '../../storage/text';
import { surveyPiece, type Boundary } from './fileSurvey';
import { HeldStretch } from './heldStretch';
import type { Reach } from './nested';
import { TableSurvey, type SurveyNotes } from './tableSurvey';
import { LINE_FEED } from './tokens';

const PIECE_BYTES = 4 * MIB;
/** How far a line's end is looked for. */
const SEARCH_BYTES = MIB / 4;

/** A split that gives no records, only notes. */
export interface SurveySplit extends Split {
  survey: { piece: FileStretch; fileSize: number; takesSample: boolean; reach: Reach };
}

type PieceNotes = { table: SurveyNotes; boundaries: Boundary[] } | undefined;

/** As `surveyFile`, but it gives nothing and changes nothing if the file is not of that kind or has a fault. */
export async function surveyLines(text: TextSource, table: TableSurvey, readSplits: ReadSplits) {
  const whole = text.stretch;
  const pieces = whole && piecesOf(whole);
  if (!pieces || pieces.length < 2) return undefined;
  const { reach } = table.scanner;
  const splits = pieces.map((piece, at): SurveySplit => {
    const survey = { piece, reach, fileSize: text.bytes.size, takesSample: at === 0 && table.records === 0 };
    return { format: 'json', bytesRead: piece.end, survey };
  });

  const file = new TableSurvey(reach);
  const boundaries: Boundary[] = [{ offset: 0, line: 1, records: 0 }];
  for await (const notes of readSplits(splits) as AsyncIterable<PieceNotes>) {
    if (!notes) return undefined;
    file.merge(notes.table);
    if (file.scanner.names.length > LIMITS.columns) return undefined;
    const before = boundaries.at(-1)!;
    for (const { offset, line, records } of notes.boundaries.slice(1)) {
      boundaries.push({
        offset: before.offset + offset,
        line: before.line + line - 1,
        records: before.records + records,
      });
    }
  }
  if (new Set([...table.scanner.names, ...file.scanner.names]).size > LIMITS.columns) return undefined;
  table.merge(file.notes);
  return boundaries;
}

/** Nothing if a line is too long to cut near. */
function piecesOf(whole: FileStretch): FileStretch[] | undefined {
  const pieces: FileStretch[] = [];
  const window = Buffer.allocUnsafe(SEARCH_BYTES);
  let { start } = whole;
  while (start + PIECE_BYTES + SEARCH_BYTES < whole.end) {
    const from = start + PIECE_BYTES;
    readStretch({ ...whole, start: from }, window);
    const lineEnd = window.indexOf(LINE_FEED);
    if (lineEnd < 0) return undefined;
    pieces.push({ ...whole, start, end: (start = from + lineEnd + 1) });
  }
  return [...pieces, { ...whole, start }];
}

export function readSurveySplit({ survey: { piece, fileSize, takesSample, reach } }: SurveySplit): PieceNotes {
  const held = new HeldStretch(piece);
  const table = new TableSurvey(reach, takesSample);
  const boundaries = surveyPiece(held.bytes, fileSize, table);
  held.release();
  return boundaries && { table: table.notes, boundaries };
}
