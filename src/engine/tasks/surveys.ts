import { DayOrderSurvey, needsDayOrder, type KeyColumn } from '../../join/keys/keying';
import { BatchReader } from '../../kernel/batch';
import { openSplit } from '../../tables/formats/splitReaders';
import type { Split } from '../../tables/split';
import type { SplitTask } from '../intermediate/intake';

export const skim = async (_: unknown, split: Split) => ({ notes: (await openSplit(split)).skim() });

/** Counts a split's records. For each part of the key, it gives the cells that show an order of day and month. */
export async function survey(_: unknown, { split, mapper, keying }: SplitTask & { keying: KeyColumn[] }) {
  const surveys = keying.map((part) => (needsDayOrder(part) ? new DayOrderSurvey(part) : undefined));
  const batches = await openSplit(split);
  const intake = { mapper, records: 0, bytes: 0 };
  for (const batch of batches) {
    intake.bytes += batch.length;
    for (const reader = new BatchReader(batch); reader.nextRecord();) intake.records++;
    for (const [part, days] of surveys.entries()) {
      for (const reader = new BatchReader(batch); days && reader.nextRecord(); days.add(reader.cell())) {
        for (let column = 0; column <= keying[part]!.column; column++) reader.nextCell();
      }
    }
  }
  return { witnesses: surveys.map((days) => days?.witnesses ?? []), intakes: [intake], notes: batches.notes };
}
