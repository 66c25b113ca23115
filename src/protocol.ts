// Every message between the webview, the extension and the engine process is a call of one of these methods.
import type { ServerAccess } from './join/inputs/access';
import type { TableName } from './join/inputs/databaseAddress';
import type { Input, Job, Join, ResultOptions, UnsavedTexts } from './join/description';
import type { Both, Side } from './join/sides';
import type { Schema } from './join/columns/columns';
import type { HadoopOutcome, HadoopProgress } from './join/hadoop';
import type { Key } from './join/keys/keys';
import type { Preview } from './join/inputs/preview';
import type { Place } from './join/problem';
import type { InputRecord, Progress, RowQuery, Run, RunSummary } from './join/run/run';
import type { Settings } from './join/settings';
import type { ChainOutcome } from './join/run/stepCounts';
import type { Attempt } from './lab/attempt';
import type { Brief, Exercise } from './lab/exercise';
import type { Language } from './messages';

/** `shown` is what the Result tab shows, `parts` a folder with a file for each reducer, and `rejects` the rows that were set aside. */
export type RowsToSave =
  { result: ResultOptions } | { shown: RowQuery } | { parts: ResultOptions } | { unmatched: Side } | { rejects: true };

/** A join's trip to Hadoop. With no folder in HDFS, its result comes back as a file. */
export interface HadoopRequest {
  /** With the number of reducers that the job is to have. */
  join: Join;
  hdfsFolder?: string;
}

/** Extension → engine. The `Run` is that of the last job started. */
export interface EngineApi extends Run {
  preview(job: Job, unsaved: UnsavedTexts): Promise<Preview>;
  /** The first lines of a text file, for one that cannot be opened as a table. */
  firstLines(input: Input): Promise<string[]>;
  proposeChain(inputs: Input[], unsaved: UnsavedTexts): Promise<Join>;
  /** Maps and shuffles. It cancels any job still running. While the inputs are unchanged, finished steps are kept. */
  start(job: Job, unsaved: UnsavedTexts, settings?: Settings, areInputsUnchanged?: boolean): Promise<RunSummary>;
  /** Runs the unfinished steps too, unless the inputs pass `mostBytes`. The `Run` stays as it is. */
  countSteps(
    chain: Job,
    unsaved: UnsavedTexts,
    settings?: Settings,
    areInputsUnchanged?: boolean,
    mostBytes?: number,
  ): Promise<ChainOutcome>;
  /** In a chain, the records that made one row of the left table. */
  recordsBehind(row: number): Promise<InputRecord[]>;
  /** Stops a job, or a preview. */
  cancelJob(): Promise<void>;
  save(rows: RowsToSave, file: string, settings?: Settings): Promise<void>;
  cancelSave(): Promise<void>;
  listTables(connection: string): Promise<TableName[]>;
  /** With 0 reducers, here and in an export, each step gets as many as suit its inputs. */
  runOnHadoop(
    join: Join,
    to: { hdfs: string } | { file: string },
    unsaved: UnsavedTexts,
    settings?: Settings,
  ): Promise<HadoopOutcome>;
  exportJob(join: Join, folder: string, unsaved: UnsavedTexts): Promise<void>;
  /** Stops a run on Hadoop, or an export. */
  cancelHadoop(): Promise<void>;
  setExercise(join: Join, unsaved: UnsavedTexts): Promise<Exercise>;
  /** Against the last exercise set. It cancels any answer still running. */
  markAnswer(source: string): Promise<Attempt>;
}

/** Engine → extension → webview. */
export interface EngineEvents {
  progress: (progress: Progress) => void;
  hadoopProgress: (progress: HadoopProgress) => void;
}

/** Engine → extension. */
export type EngineHost = EngineEvents & Omit<ServerAccess, 'javaSources'>;

/** Lab tab → whoever holds the student's answer. */
export interface LabApi {
  setExercise(join: Join): Promise<Brief>;
  /** Runs the answer as it is now. */
  markAnswer(): Promise<Attempt>;
  showAnswer(line?: number): Promise<void>;
  saveLabPage(): Promise<void>;
}

/** A step of a chain, from 0, and some of its groups. */
export interface OnStage {
  step: number;
  keys: Key[];
}

/** Webview → extension. */
export interface EditorApi extends LabApi, Run {
  /** The page's first call. */
  ready(): Promise<Join>;
  /** The user has changed the join. */
  joinChanged(join: Join): Promise<void>;
  /** Asks for an input to take the place of the one at this path. */
  pickInput(replaced: string): Promise<Input | undefined>;
  /** Asks for one more input, to join to the result. */
  pickAddition(): Promise<Input | undefined>;
  preview(job: Job): Promise<Preview>;
  firstLines(input: Input): Promise<string[]>;
  start(job: Job, areInputsUnchanged: boolean): Promise<RunSummary>;
  countSteps(chain: Job, areInputsUnchanged: boolean, mostBytes?: number): Promise<ChainOutcome>;
  recordsBehind(row: number): Promise<InputRecord[]>;
  cancelJob(): Promise<void>;
  saveRows(rows: RowsToSave): Promise<void>;
  saveJoin(join: Join): Promise<void>;
  copyCommand(join: Join, tables: Both<Schema>): Promise<void>;
  /** The page holds the groups on stage besides each step's showcase. */
  saveHandout(join: Join, onStage: OnStage): Promise<void>;
  saveImage(format: 'svg' | 'png', base64: string): Promise<void>;
  copyText(text: string): Promise<void>;
  showJoinFile(): Promise<void>;
  present(on: boolean): Promise<void>;
  reveal(place: Place | InputRecord): Promise<void>;
  runOnHadoop(request: HadoopRequest): Promise<HadoopOutcome>;
  cancelHadoop(): Promise<void>;
  exportJob(join: Join): Promise<void>;
  manageTrust(): Promise<void>;
  openSetting(setting: keyof Settings): Promise<void>;
}

/** Extension → webview. */
export interface PanelEvents extends EngineEvents {
  inputsEdited(): void;
  /** The inputs' new paths, by their old ones. */
  inputsMoved(paths: Record<string, string>): void;
  engineStopped(): void;
  /** The user has gone to another editor. */
  presentationEnded(): void;
  languageChanged(language: Language): void;
  /** The `.join.json` behind the panel was changed. */
  joinEdited(): void;
  labAsked(): void;
  answerEdited(): void;
}

/** What a page stores, and VS Code hands back after a reload. */
export interface StoredPanel<View = unknown> {
  /** The join as the panel was opened, and as the user has it now. */
  opened: Join;
  join: Join;
  /** The step of a chain that is on show. */
  step?: number;
  view: View;
}

/** A `Run` that passes each call to whichever run is current. */
export function forwardRun(current: () => Run): Run {
  return {
    summary: () => current().summary(),
    overview: (...args) => current().overview(...args),
    groups: (...args) => current().groups(...args),
    positionOf: (...args) => current().positionOf(...args),
    groupDetails: (...args) => current().groupDetails(...args),
    groupRows: (...args) => current().groupRows(...args),
    rows: (...args) => current().rows(...args),
    strategyReport: (...args) => current().strategyReport(...args),
    cancelReports: () => current().cancelReports(),
  };
}
