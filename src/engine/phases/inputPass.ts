import type { KeyColumn } from '../../join/keys/keying';
import { LIMITS } from '../../join/limits';
import type { TableInfo } from '../../join/inputs/preview';
import { JoinError } from '../../join/problem';
import type { Side } from '../../join/sides';
import { message } from '../../messages';
import { settled, type Split } from '../../tables/split';
import type { ReadReport, Reading, Table } from '../../tables/table';
import type { Intake, SplitOutcome, SplitTask } from '../intermediate/intake';
import { addVolume, emptyVolume } from '../intermediate/segment';
import { Rejects } from '../intermediate/rejects';
import type { OnDone } from '../runtime/task';
import type { Engine } from '../tasks';
import type { MapperReport, SplitPlace } from './stages';

/** One side of a join. */
export interface MapInput {
  side: Side;
  table: Table;
  keying: KeyColumn[];
  /** The columns that are needed. Left out, all are. */
  columns?: number[];
  setAside?: boolean;
  /** For a chosen number of mappers: the row at which each split starts and then the end, and each later mapper's first. */
  shares?: { splits: number[]; mappers: number[] };
}

/** One reading of one input, from its first split to its last. */
export class InputPass {
  readonly splits: SplitPlace[] = [];
  readonly rejects: Rejects;
  readonly reading: Reading;
  records = 0;
  private readonly tasks: MapperReport[] = [];

  constructor(
    { budget, store, borrow }: Engine,
    readonly input: MapInput,
  ) {
    const { table, columns, setAside } = input;
    const { splitBytes } = budget;
    this.rejects = new Rejects(store);
    this.reading = table.read({ columns, splitBytes, borrow, onReject: setAside ? this.rejects.add : undefined });
  }

  /** What the nth split's task must know of its mappers. */
  mappersOf(split: number): Pick<SplitTask, 'mapper' | 'borders'> {
    if (!this.input.shares) return { mapper: split, borders: [] };
    const { splits, mappers } = this.input.shares;
    const [first = splits.at(-1)!, end = Infinity] = splits.slice(split, split + 2);
    const borders = mappers.filter((row) => row > first && row < end).map((row) => row - first);
    return { mapper: mappers.filter((row) => row <= first).length, borders };
  }

  add({ part }: Split, linesBefore: number, intakes: Intake[]): SplitPlace {
    const place = { rowsBefore: this.records, linesBefore, part };
    this.splits.push(place);
    for (const { mapper, records, bytes, sent, volume } of intakes) {
      this.launch(mapper + 1);
      const task = this.tasks[mapper]!;
      task.records += records;
      task.bytes += bytes;
      task.sent.records += sent?.records ?? 0;
      task.sent.bytes += sent?.bytes ?? 0;
      if (volume) addVolume(task.volume, volume);
      this.records += records;
    }
    if (this.records <= LIMITS.records) return place;
    throw new JoinError(message('tooManyRecords', { file: this.input.table.info.name, limit: LIMITS.records }));
  }

  /** These three are for when it has ended. */
  get mappers(): MapperReport[] {
    const { shares } = this.input;
    this.launch(shares ? shares.mappers.length + 1 : this.splits.length);
    return this.tasks;
  }

  get report(): ReadReport {
    return this.reading.report();
  }

  get info(): TableInfo {
    const { info } = this.input.table;
    return info.form.quote === undefined ? info : { ...info, form: { ...info.form, quote: this.report.quote } };
  }

  private launch(count: number): void {
    const { tasks, input, records: firstRow } = this;
    while (tasks.length < count) {
      const sent = { records: 0, bytes: 0 };
      tasks.push({ side: input.side, firstRow, records: 0, bytes: 0, sent, volume: emptyVolume() });
    }
  }
}

/** Has a task done for every split of some inputs, and yields the outcomes in input order. */
export async function* eachSplit<Outcome extends SplitOutcome>(
  engine: Engine,
  passes: InputPass[],
  perform: (task: SplitTask) => Promise<Outcome>,
  onDone: OnDone,
) {
  const allBytes = passes.reduce((sum, { input }) => sum + input.table.info.bytes, 0);
  async function* cuts() {
    let [n, bytesBefore] = [0, 0];
    for (const pass of passes) {
      const { side, table } = pass.input;
      const first = n;
      for await (const cut of pass.reading.cuts()) {
        const task: SplitTask = { side, split: cut.split, ...pass.mappersOf(n - first), n: n++ };
        yield { pass, cut, task, done: (bytesBefore + cut.split.bytesRead) / allBytes };
      }
      bytesBefore += table.info.bytes;
    }
  }
  for await (const [first, { pass, cut, task, done }] of engine.inOrder(cuts(), ({ task }) => perform(task))) {
    const outcome = await settled(cut, first, (split) => perform(Object.assign(task, { split })));
    yield { ...outcome, task, place: pass.add(cut.split, outcome.linesBefore, outcome.intakes) };
    engine.giveBack(cut.split.home);
    await onDone(done);
  }
}
