import type { Axis } from '../../../join/keys/axes';
import { comparedText } from '../../../join/keys/keys';
import { sweepKeys } from '../../../kernel/ordinals';
import { readRecord } from '../../../kernel/sorting';
import { openSplit } from '../../../tables/formats/splitReaders';
import { buffered, type Intake } from '../../intermediate/intake';
import { bytesIn, sortBufferBytes, storeRun, type SortedRun } from '../../intermediate/runs';
import type { MapOutput, MapTask } from '../../map';
import type { Tools } from '../../runtime/tools';

/** A cell that its axis cannot read. Its row and line count from the start of its split. */
export interface Misfit {
  axis: number;
  text: string;
  row: number;
  line: number;
}

/** As `map`. It reads on past a misfit, which may only mean that the split was cut inside quotes. */
export async function mapSwept(tools: Tools, task: MapTask & { partitioning: { axes: Axis[] } }) {
  const { kernel, budget } = tools;
  const batches = await openSplit(task.split);
  const [runs, intakes, misfits] = [[] as SortedRun[], [] as Intake[], [] as Misfit[]];
  for (const { records, firstRow, intake } of buffered(kernel, batches, task, sortBufferBytes(budget))) {
    const keys = sweepKeys(kernel, records, task.partitioning, (n, axis) => {
      const { reader } = readRecord(kernel, records, n);
      const text = comparedText(reader.cells()[task.partitioning.axes[axis]!.column] ?? null);
      misfits.push({ axis, text, row: firstRow + n, line: reader.line });
    });
    const run = { ...storeRun(tools, records, keys, task.n + runs.length), side: task.side, firstRow };
    runs.push(run);
    intakes.push({ ...intake, sent: { records: run.count, bytes: bytesIn([run]) } });
  }
  const output: MapOutput = { runs, intakes, notes: batches.notes };
  return { ...output, misfit: misfits.sort((a, b) => a.row - b.row).at(0) };
}
