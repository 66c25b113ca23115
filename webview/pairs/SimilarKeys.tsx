import { signal, type Signal } from '@preact/signals';
import { useRef, useState } from 'preact/hooks';
import { pairId, type KeyPair } from '../../src/join/keys/keyPairs';
import { MOST_SUGGESTED_PAIRS } from '../../src/join/limits';
import type { RunSummary } from '../../src/join/run/run';
import { fileNames } from '../../src/join/sideNames';
import { SIDES } from '../../src/join/sides';
import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { Button } from '../controls/toolkit';
import { same } from '../state/draft';
import type { EditorSession } from '../state/session';
import { PairByHand } from './PairByHand';

const ROWS_AT_A_TIME = 12;

/** A large join is not run again at each click, so what is decided waits with the run that it is about. */
const waiting = new WeakMap<RunSummary, Signal<KeyPair[] | undefined>>();

function useDecisions(session: EditorSession, summary: RunSummary) {
  if (!waiting.has(summary)) waiting.set(summary, signal());
  const held = waiting.get(summary)!;
  const saved = session.join.value.pairs ?? [];
  const decided = held.value ?? saved;
  const save = (pairs: KeyPair[]): void => session.edit({ pairs: pairs.length > 0 ? pairs : undefined });
  /** Puts these in the place of any decisions on the same pairs. Undoing puts nothing there. */
  function replace(old: KeyPair, ...made: KeyPair[]): void {
    const pairs = [...decided.filter((pair) => pairId(pair) !== pairId(old)), ...made];
    if (session.runner.isSmall.value) save(pairs);
    else held.value = pairs;
  }
  return { decided, replace, apply: same(decided, saved) ? undefined : () => save(decided) };
}

/** Each pair keeps the place where it was first shown, so that no row moves under the pointer or takes the focus away. */
function useSteadyOrder(pairs: KeyPair[]): KeyPair[] {
  const places = useRef(new Map<string, number>()).current;
  const byId = new Map(pairs.map((pair) => [pairId(pair), pair]));
  for (const id of byId.keys()) if (!places.has(id)) places.set(id, places.size);
  return [...byId].sort(([a], [b]) => places.get(a)! - places.get(b)!).map(([, pair]) => pair);
}

/** The card in which unmatched keys are paired. */
export function SimilarKeys({ session, summary }: { session: EditorSession; summary: RunSummary }) {
  const finding = summary.findings.find(({ kind }) => kind === 'similar-keys');
  const suggested = finding?.pairs ?? [];
  const { decided, replace, apply } = useDecisions(session, summary);
  // An undone pair stays listed, so that it can be decided again.
  const [undone, setUndone] = useState<KeyPair[]>([]);
  const pairs = useSteadyOrder([...suggested, ...undone, ...decided]);
  const [shownRows, setShownRows] = useState(ROWS_AT_A_TIME);
  const [isByHand, setByHand] = useState(false);
  const hasLoneKeys = SIDES.every((side) =>
    summary.findings.some((each) => each.kind === 'unmatched' && each.side === side),
  );
  const canPair = hasLoneKeys && !summary.comparisons?.length && !session.join.value.diff;
  if (pairs.length === 0 && !canPair) return null;

  const files = fileNames(summary.tables);
  const undo = ({ rejected: _rejected, ...pair }: KeyPair): void => {
    setUndone([...undone, pair]);
    replace(pair);
  };
  const pairByHand = (pair: KeyPair): void => {
    setShownRows(Infinity);
    replace(pair, pair);
  };
  return (
    <li class={`finding card similar-keys ${suggested.length > 0 ? 'warning' : 'info'}`}>
      <Icon name={suggested.length > 0 ? 'warning' : 'info'} />
      <p>
        {t(suggested.length > 0 ? 'pairsSuggested' : pairs.length > 0 ? 'pairsDecided' : 'pairsNone')}{' '}
        {finding?.estimated && t('pairsFromSome')} {suggested.length === MOST_SUGGESTED_PAIRS && t('pairsMoreToCome')}
      </p>
      {pairs.length > 0 && (
        <table class="key-pairs" aria-label={t('similarKeysTitle')}>
          <thead>
            <tr>
              <th>{files.left}</th>
              <td />
              <th>{files.right}</th>
              <td />
            </tr>
          </thead>
          <tbody>
            {pairs.slice(0, shownRows).map((pair) => (
              <PairRow
                key={pairId(pair)}
                pair={pair}
                isDecided={decided.includes(pair)}
                decide={(made) => replace(pair, made)}
                undo={() => undo(pair)}
              />
            ))}
          </tbody>
        </table>
      )}
      <div class="row remedies">
        {apply && (
          <Button primary onPress={apply}>
            {t('joinWithPairs')}
          </Button>
        )}
        {pairs.length > shownRows && (
          <Button onPress={() => setShownRows(Infinity)}>{t('showAllPairs', { count: pairs.length })}</Button>
        )}
        {canPair && (
          <Button onPress={() => setByHand(!isByHand)}>{t(isByHand ? 'hidePairByHand' : 'pairByHand')}</Button>
        )}
      </div>
      {canPair && isByHand && <PairByHand summary={summary} onPair={pairByHand} />}
    </li>
  );
}

interface RowProps {
  pair: KeyPair;
  isDecided: boolean;
  decide: (pair: KeyPair) => void;
  undo: () => void;
}

/** The button that was pressed turns into Undo, and so keeps the focus. */
function PairRow({ pair, isDecided, decide, undo }: RowProps) {
  const state = !isDecided ? 'open' : pair.rejected ? 'rejected' : 'accepted';
  const choice = (made: 'accepted' | 'rejected', label: string, decision: KeyPair) =>
    state === 'open' || state === made ? (
      <Button onPress={isDecided ? undo : () => decide(decision)}>
        {isDecided ? t('undoPair') : label}
        <span class="visually-hidden"> {t('whichPair', pair)}</span>
      </Button>
    ) : (
      <span class="muted">{t(pair.rejected ? 'pairRejected' : 'pairAccepted')}</span>
    );
  return (
    <tr class={state}>
      <td>{pair.left}</td>
      <td class="sign" aria-hidden="true">
        {{ open: '≈', accepted: '=', rejected: '≠' }[state]}
      </td>
      <td>{pair.right}</td>
      <td>
        <div class="choices">
          {choice('accepted', t('acceptPair'), pair)}
          {choice('rejected', t('rejectPair'), { ...pair, rejected: true })}
        </div>
      </td>
    </tr>
  );
}
