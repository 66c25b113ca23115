import { inStep } from '../join/chain';
import { inputsOf } from '../join/description';
import { CellReading } from '../tables/cellReading';
import type { ReadReport } from '../tables/table';
import { keyedInputs, stepReading, type HadoopChain } from './chain';
import type { HadoopClient } from './client';
import { upload } from './hdfs';
import { sampledInput, Staging } from './jobInputs';
import type { JobInput } from './jobSettings';
import type { Reporter } from './reporter';

/** With what reading it here has shown. */
export type ReadInput = JobInput & { report: ReadReport };

/** Copies every input that is not read in place into the draft, so that bad data in any is met before a job runs. */
export async function stageInputs(
  client: HadoopClient,
  chain: HadoopChain,
  draft: string,
  reporter: Reporter,
): Promise<ReadInput[]> {
  const total = chain.inputs.reduce((sum, { info }) => sum + (info.isInPlace ? 0 : info.bytes), 0);
  const read: ReadInput[] = [];
  let before = 0;
  for (const [n, input] of keyedInputs(chain).entries()) {
    await inStep(chain.join, stepReading(n), async () => {
      const { isInPlace, bytes } = input.table.info;
      if (isInPlace) {
        const { path } = inputsOf(chain.join)[n]!;
        read.push({ ...sampledInput(input, path), report: new CellReading(input.table).report() });
        return;
      }
      const folder = `${draft}/input-${n + 1}`;
      const staging = new Staging(input);
      const onRead = (done: number) =>
        reporter.update({ phase: 'staging' }, { staging: (before + done * bytes) / (total || 1) });
      await upload(client, folder, staging.pieces(onRead));
      read.push(staging.finish(folder));
      onRead(1);
      before += bytes;
    });
  }
  return read;
}
