import { keyTables } from '../engine/runJob';
import { clearBest, suggestKeys } from '../findings/keySuggestions';
import { resultColumns } from '../join/columns';
import { jobArguments } from '../join/commandLine';
import { both, type Both, type Join, type KeyPart } from '../join/description';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { openTables, type Access } from '../tables/openTables';
import type { Table } from '../tables/table';
import { typed } from './report';

/** Opens a join's inputs, and settles its key. */
export async function openKeyed(join: Join, access: Access): Promise<{ sources: Both<Table>; on: KeyPart[] }> {
  const sources = await openTables(join, {}, access);
  const on = join.on.length > 0 ? join.on : chooseKey(sources);
  // A misspelt column is better refused before the run than after it.
  resultColumns(keyTables(sources, on), join);
  return { sources, on };
}

function chooseKey(tables: Both<Table>): KeyPart[] {
  const suggestions = suggestKeys(tables);
  const best = clearBest(suggestions);
  if (best) return best.on;
  const candidates = suggestions.map(({ on, matchRate }) => ({
    option: typed(jobArguments({ on })),
    percent: both((side) => Math.round(100 * matchRate[side])),
  }));
  throw new JoinError(message('cliNoClearKey', { candidates }));
}
