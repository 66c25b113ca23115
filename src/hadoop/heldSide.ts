import { inStep } from '../join/chain';
import { RULES } from '../join/joinTypes';
import { MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { heldSide } from '../join/strategies/strategies';
import { message } from '../messages';
import type { HadoopChain, HadoopStep } from './chain';
import type { HadoopClient } from './client';

/** How many bytes a mapper of this cluster can hold. */
const roomOf = async (client: HadoopClient): Promise<number> => Number(String((await client.items('room'))[0]![0]));

export async function heldTooLarge(client: HadoopClient, { join, tables }: HadoopStep): Promise<JoinError> {
  const mebibytes = Math.floor((await roomOf(client)) / MIB);
  return new JoinError(message('heldTooLargeOnHadoop', { file: tables[heldSide(join.type)].name, mebibytes }));
}

/** Text only grows in memory, so a large file is refused before it is copied. The job measures all else. */
export async function checkHeldSides(client: HadoopClient, chain: HadoopChain): Promise<void> {
  for (const [index, step] of chain.steps.entries()) {
    const { strategy, type } = step.join;
    const { format, bytes } = step.tables[heldSide(type)];
    if (strategy !== 'map-side' || format !== 'delimited' || RULES[type].matched !== 'pairs') continue;
    await inStep(chain.join, index, async () => {
      if (bytes > (await roomOf(client))) throw await heldTooLarge(client, step);
    });
  }
}
