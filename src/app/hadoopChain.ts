import type { HadoopChain, HadoopStep } from '../hadoop/chain';
import { inStep, stepsOf } from '../join/chain';
import { resultColumns } from '../join/columns/columns';
import type { Join } from '../join/description';
import { reducersForSize } from '../join/hadoop';
import type { Table } from '../tables/table';
import { OpenStep } from './openSteps';

/** Settles every step's columns before any job runs. Left out, `reducers` follows each step's inputs' size. */
export async function hadoopChain(join: Join, inputs: Table[], reducers?: number): Promise<HadoopChain> {
  const { mappers, bloomBits, salt } = join;
  const stated = stepsOf(join);
  const steps: HadoopStep[] = [];
  let open = OpenStep.first(inputs);
  for (const [index, step] of stated.entries()) {
    await inStep(join, index, async () => {
      const keyed = open.keyed(step);
      resultColumns(keyed, step);
      const whole = { reducers: reducers ?? reducersForSize(keyed.tables), mappers, bloomBits, salt };
      steps.push({ ...keyed, join: { ...step, ...whole } });
      if (index < stated.length - 1) open = open.next(step);
    });
  }
  return { join, inputs, steps };
}
