import { homedir } from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { recordsHeld, type Snapshot } from '../join/run/snapshot';
import { writeHandout } from '../app/writeHandout';
import { inputsOf, type Input, type Job, type Join, type ResultOptions } from '../join/description';
import { OUTPUT_FORMATS, type OutputFormat } from '../join/inputs/formats';
import { JoinError } from '../join/problem';
import type { Progress } from '../join/run/run';
import type { Exercise } from '../lab/exercise';
import { message, t } from '../messages';
import type { EngineApi, RowsToSave } from '../protocol';
import { writeWholeFile, type Target } from '../tables/output/outputFile';
import { writeSavedJoin } from '../app/savedJoinFile';
import { folderName } from '../join/inputs/address';
import { globOf } from '../tables/storage/globs';
import { isOnDisk, nameOf, requireFiles } from './documents';
import { isCopy } from './savedJoin/copies';
import type { JoinDocument } from './savedJoin/joinDocument';
import { currentLanguage } from './language';
import { throughPhases, whileSaving } from './progressNotice';
import { currentSettings } from './settings';
import { offerToOpen } from './showing';

const stem = (input: Input): string => path.parse(folderName(nameOf(input))).name;
const joinName = (job: Job): string => inputsOf(job).map(stem).join('-');

/** Beside the first file, unless that is somewhere the user would never look. */
function suggestedFile(context: vscode.ExtensionContext, job: Job, name: string): vscode.Uri {
  const left = inputsOf(job)[0]!;
  const isHidden = !isOnDisk(left.path) || isCopy(context, left.path);
  const folder = isHidden
    ? (vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir())
    : path.dirname(globOf(left.path)?.folder ?? left.path);
  return vscode.Uri.file(path.join(folder, name));
}

async function askWhereToSave(
  defaultUri: vscode.Uri,
  filters: Record<string, string[]>,
): Promise<vscode.Uri | undefined> {
  const file = await vscode.window.showSaveDialog({ defaultUri, filters });
  // A remote window's dialog can also browse the local machine, which the engine cannot reach.
  if (file && file.scheme !== 'file') throw new JoinError(message('notOnThisMachine'));
  return file;
}

function proposalFor(rows: RowsToSave, job: Job): { name: string; formats: readonly OutputFormat[] } {
  const named = ({ type }: ResultOptions): string => `${joinName(job)}-${job.diff ? 'diff' : type}`;
  if ('result' in rows) return { name: `${named(rows.result)}.csv`, formats: OUTPUT_FORMATS };
  if ('shown' in rows) return { name: `${named(rows.shown)}-shown.csv`, formats: OUTPUT_FORMATS };
  if ('parts' in rows) return { name: named(rows.parts), formats: [] };
  if ('rejects' in rows) return { name: `${joinName(job)}-set-aside.csv`, formats: ['csv'] };
  return { name: `${stem(job[rows.unmatched])}-unmatched.csv`, formats: OUTPUT_FORMATS };
}

export function askWhereToSaveRows(
  context: vscode.ExtensionContext,
  job: Job,
  rows: RowsToSave,
): Promise<vscode.Uri | undefined> {
  const { name, formats } = proposalFor(rows, job);
  const filters = Object.fromEntries(formats.map((format) => [format.toUpperCase(), [format]]));
  return askWhereToSave(suggestedFile(context, job, name), filters);
}

export const askWhereToExport = (context: vscode.ExtensionContext, job: Job): Promise<vscode.Uri | undefined> =>
  askWhereToSave(suggestedFile(context, job, `${joinName(job)}-hadoop`), {});

export async function saveRows(
  context: vscode.ExtensionContext,
  job: Job,
  rows: RowsToSave,
  engine: EngineApi,
  onProgress: vscode.Event<Progress>,
): Promise<vscode.Uri | undefined> {
  const file = await askWhereToSaveRows(context, job, rows);
  if (!file) return undefined;

  await whileSaving(engine.save(rows, file.fsPath, currentSettings()), file, {
    follow: throughPhases(['reduce'], onProgress),
    cancel: () => engine.cancelSave(),
  });
  return file;
}

export async function saveJoin(context: vscode.ExtensionContext, join: Join, openedFrom?: JoinDocument): Promise<void> {
  requireFiles(join);
  const suggestion = openedFrom?.file ?? suggestedFile(context, join, `${joinName(join)}.join.json`);
  const file = await askWhereToSave(suggestion, { JSON: ['json'] });
  if (!file) return;
  // Only under this ending does it open as the panel.
  if (!file.path.endsWith('.join.json')) throw new JoinError(message('joinFileName'));
  if (openedFrom?.file.fsPath === file.fsPath) await openedFrom.save(join);
  else await writeSavedJoin(file.fsPath, join);
  vscode.window.setStatusBarMessage(t('saved', { file: path.basename(file.fsPath) }), 3000);
}

const targetFor = (file: vscode.Uri, job: Job): Target => ({
  path: file.fsPath,
  replace: true,
  inputs: inputsOf(job).map((input) => input.path),
});

export async function saveHandout(
  context: vscode.ExtensionContext,
  join: Join,
  taken: Snapshot,
  lab?: Exercise,
): Promise<void> {
  const snapshot = { ...taken, language: currentLanguage() };
  const file = await askWhereToSave(suggestedFile(context, join, `${joinName(join)}.html`), { HTML: ['html'] });
  if (!file) return;
  await writeHandout(snapshot, targetFor(file, join), context.asAbsolutePath('dist'), lab);
  const saved = { file: path.basename(file.fsPath), ...recordsHeld(snapshot) };
  void offerToOpen(file, t(lab ? 'labPageSaved' : 'handoutSaved', saved));
}

export async function saveImage(
  context: vscode.ExtensionContext,
  job: Job,
  format: 'svg' | 'png',
  base64: string,
): Promise<void> {
  const file = await askWhereToSave(suggestedFile(context, job, `${joinName(job)}.${format}`), {
    [format.toUpperCase()]: [format],
  });
  if (!file) return;
  await writeWholeFile(targetFor(file, job), Buffer.from(base64, 'base64'));
  void offerToOpen(file, t('saved', { file: path.basename(file.fsPath) }));
}
