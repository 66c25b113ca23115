import { isUtf8 } from 'node:buffer';
import { closeSync, existsSync, openSync, readFileSync, readSync } from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Side } from '../join/sides';
import { encodingId } from '../join/inputs/encodings';
import { JoinError } from '../join/problem';
import { message } from '../messages';

const MARKS = { utf8: 'efbbbf', utf16le: 'fffe', utf16be: 'feff' };
const BEYOND_ASCII = /[^\x01-\x7f]/;

const withoutMark = (id: string): string => (id === 'utf8bom' ? 'utf8' : id);
const documentOf = (uri: vscode.Uri) =>
  vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());

/** The encoding in which VS Code shows a file, or would. */
export const editorEncoding = (uri: vscode.Uri): string =>
  withoutMark(documentOf(uri)?.encoding ?? vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8'));

/** VS Code's name for the encoding in which the engine reads a file. A byte-order mark overrules the stated one. */
function joinEncoding(file: string, stated = 'utf8'): string {
  const start = existsSync(file) ? firstBytes(file).toString('hex') : '';
  const marked = Object.entries(MARKS).find(([, mark]) => start.startsWith(mark));
  return marked?.[0] ?? withoutMark(encodingId(stated) ?? stated);
}

function firstBytes(file: string): Buffer {
  const start = Buffer.alloc(3);
  const descriptor = openSync(file, 'r');
  try {
    return start.subarray(0, readSync(descriptor, start));
  } finally {
    closeSync(descriptor);
  }
}

/** Has VS Code decode a file as the engine does. In another encoding, saving it would destroy what could not be read. */
export async function decodeAsJoined(uri: vscode.Uri, stated?: string): Promise<void> {
  if (uri.scheme !== 'file' || documentOf(uri)?.isDirty) return;
  const encoding = joinEncoding(uri.fsPath, stated);
  const mayGuess = !documentOf(uri) && vscode.workspace.getConfiguration('files', uri).get('autoGuessEncoding');
  if (encoding === editorEncoding(uri) && !mayGuess) return;
  // A file past 50 MB is not handed to extensions, but it has been decoded by then.
  await Promise.allSettled([vscode.workspace.openTextDocument(uri, { encoding })]);
}

/** A document's unsaved text, provided that its editor read the file as the engine would. */
export function soundText(document: vscode.TextDocument, side: Side, stated?: string): string {
  const text = document.getText();
  if (document.isUntitled || !BEYOND_ASCII.test(text)) return text;
  const { fsPath } = document.uri;
  const [file, shown, encoding] = [path.basename(fsPath), withoutMark(document.encoding), joinEncoding(fsPath, stated)];
  const remedy = { side, option: 'encoding' } as const;
  if (shown !== encoding) throw new JoinError(message('editorDisagrees', { file, shown, encoding }), { remedy });
  if (text.includes('\ufffd') && !canHoldReplacements(fsPath, encoding))
    throw new JoinError(message('editorGarbles', { file, shown }), { remedy });
  return text;
}

/** Whether a U+FFFD in a file's text may be the file's own, rather than stand for bytes that were not understood. */
function canHoldReplacements(file: string, encoding: string): boolean {
  return encoding === 'utf8' ? !existsSync(file) || isUtf8(readFileSync(file)) : encoding.startsWith('utf16');
}
