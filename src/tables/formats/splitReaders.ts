import { FORMATS } from '.';
import { readBatch } from '../packRows';
import { arrangedBatches } from '../shape/arrange';
import { SplitBatches, type Split } from '../split';

export async function openSplit(split: Split): Promise<SplitBatches> {
  const read = split.format === 'batch' ? readBatch : await FORMATS[split.format].splitReader!();
  const reading = read(split as never);
  return new SplitBatches(split.arrangement ? arrangedBatches(reading, split.arrangement) : reading);
}
