import { useEffect, useState } from 'preact/hooks';
import { keyPair, type KeyPair } from '../../src/join/keys/keyPairs';
import { keyLabel, keyParts, NULL_PART, type Key } from '../../src/join/keys/keys';
import type { Group, Page, RunSummary } from '../../src/join/run/run';
import { fileNames } from '../../src/join/sideNames';
import { both, SIDES, type Both } from '../../src/join/sides';
import { t } from '../../src/messages';
import { Button, TextField } from '../controls/toolkit';
import { usePanel } from '../state/panel';

const LISTED = { offset: 0, limit: 200 };
const ROWS_IN_VIEW = 7;

function useLoneKeys(summary: RunSummary, searches: Both<string>): Both<Page<Group>> | undefined {
  const { run, report } = usePanel();
  const [lists, setLists] = useState<Both<Page<Group>>>();
  useEffect(() => {
    let isWanted = true;
    async function load(): Promise<void> {
      // In turn, since a new question cancels the engine's work on the last.
      const left = await run.groups({ kind: 'leftOnly', search: searches.left, keysOnly: true, order: 'key' }, LISTED);
      if (!isWanted) return;
      const right = await run.groups(
        { kind: 'rightOnly', search: searches.right, keysOnly: true, order: 'key' },
        LISTED,
      );
      if (isWanted) setLists({ left, right });
    }
    load().catch((error: unknown) => isWanted && report(error));
    return () => void (isWanted = false);
  }, [summary, searches]);
  return lists;
}

/** The one part in which two keys differ, if both have it. */
function partToPair(keys: Both<Key>, partCount: number): number | undefined {
  const { left, right } = both((side) => keyParts(keys[side], partCount));
  const [part, ...more] = [...left.keys()].filter((n) => left[n] !== right[n]);
  return more.length === 0 && ![left[part!], right[part!]].includes(NULL_PART) ? part : undefined;
}

/** Each side's unmatched keys, from which the user picks two that are the same. */
export function PairByHand({ summary, onPair }: { summary: RunSummary; onPair: (pair: KeyPair) => void }) {
  const { run, report } = usePanel();
  const [searches, setSearches] = useState(both(() => ''));
  const [picked, setPicked] = useState<Partial<Both<Key>>>({});
  const lists = useLoneKeys(summary, searches);
  const files = fileNames(summary.tables);
  const partCount = summary.keyColumns.left.length;
  const { left, right } = both((side) => lists?.[side].items.find(({ key }) => key === picked[side])?.key);
  const keys = left !== undefined && right !== undefined ? { left, right } : undefined;
  const part = keys && partToPair(keys, partCount);

  /** A key is only the compared form, so the spellings are taken from its records. */
  async function pair(chosen: Both<Key>, n: number): Promise<void> {
    const groups = await run.groupDetails([chosen.left, chosen.right], { type: 'inner', order: 'key' }, 1);
    const cells = both((side) => groups.find(({ key }) => key === chosen[side])!.records[side][0]!.cells);
    onPair(
      keyPair(
        both((side) => cells[side][summary.keyColumns[side][n]!]!),
        n,
      ),
    );
    setPicked({});
  }

  return (
    <div class="pair-by-hand">
      {SIDES.map((side) => {
        const { items = [], total = 0 } = lists?.[side] ?? {};
        return (
          <div key={side}>
            <TextField
              label={t('findLoneKey', { file: files[side] })}
              value={searches[side]}
              onChange={(text) => setSearches({ ...searches, [side]: text })}
            />
            <select
              size={ROWS_IN_VIEW}
              aria-label={t('loneKeysOf', { file: files[side] })}
              onChange={({ currentTarget }) =>
                setPicked({ ...picked, [side]: items[currentTarget.selectedIndex]?.key })
              }
            >
              {items.map(({ key }) => (
                <option key={key} selected={key === picked[side]}>
                  {keyLabel(key, partCount)}
                </option>
              ))}
            </select>
            {total > items.length && <p class="muted">{t('moreLoneKeys', { count: total - items.length })}</p>}
          </div>
        );
      })}
      <div class="row">
        <Button primary disabled={part === undefined} onPress={() => void pair(keys!, part!).catch(report)}>
          {t('pairThese')}
        </Button>
        <span class="muted" role="status">
          {keys && part === undefined && t('pairNeedsOnePart')}
        </span>
      </div>
    </div>
  );
}
