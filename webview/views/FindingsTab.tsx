import { findingsUnder } from '../../src/join/run/findingsUnder';
import { SIDES, type Side } from '../../src/join/sides';
import { RULES } from '../../src/join/joinTypes';
import type { Key } from '../../src/join/keys/keys';
import type { Example, Finding } from '../../src/join/problem';
import type { RunSummary } from '../../src/join/run/run';
import { fileNames } from '../../src/join/sideNames';
import { strategyOf } from '../../src/join/strategies/strategies';
import { t, translate } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { Icon } from '../controls/Icon';
import { PlaceLink, remediesOf, RemedyButton } from '../controls/Remedies';
import { Button } from '../controls/toolkit';
import { SimilarKeys } from '../pairs/SimilarKeys';
import { usePanel, type Shown } from '../state/panel';
import type { EditorSession } from '../state/session';
import { labelOf, TAGS } from '../timeline/cast';

export const warningsOf = ({ summary, options }: Shown): Finding[] =>
  findingsUnder(summary.findings, options).filter(({ severity }) => severity === 'warning');

export function FindingsTab({ session, shown }: { session: EditorSession; shown: Shown }) {
  const { summary } = shown;
  // What can be mended in a click comes first.
  const warnings = warningsOf(shown).sort((a, b) => Number(!a.remedy) - Number(!b.remedy));
  const others = summary.findings.filter(({ severity }) => severity !== 'warning');
  const cards = (findings: Finding[]) =>
    findings
      .filter(({ kind }) => kind !== 'similar-keys')
      .map((finding) => (
        <FindingCard key={JSON.stringify(finding.message)} session={session} shown={shown} finding={finding} />
      ));
  return (
    <div class="findings-tab" tabIndex={0}>
      <ul class="findings">
        {warnings.length === 0 && (
          <li class="finding card">
            <Icon name="pass" />
            <p>{t('noWarnings')}</p>
          </li>
        )}
        {cards(warnings)}
        <SimilarKeys
          key={JSON.stringify([session.draft.step.value, fileNames(summary.tables), summary.keyColumns])}
          session={session}
          summary={summary}
        />
        {cards(others)}
      </ul>
      <div class="accounts">
        {!shown.summary.changes && <RowAccount shown={shown} />}
        <ReducerLoads shown={shown} />
      </div>
    </div>
  );
}

function FindingCard({ session, shown, finding }: { session: EditorSession; shown: Shown; finding: Finding }) {
  const { kind, side, severity } = finding;
  const { type } = shown.options;
  const isAboutLoneRows = !shown.summary.changes && side && (kind === 'unmatched' || kind === 'keyless');
  const isDropped = isAboutLoneRows && !RULES[type].unmatched[side];
  const keepingType =
    side === 'right' ? (RULES[type].unmatched.left ? 'full' : 'right') : RULES[type].unmatched.right ? 'full' : 'left';
  return (
    <li class={`finding card ${severity}`}>
      <Icon name={severity === 'warning' ? 'warning' : 'info'} />
      <p>
        {translate(finding.message)} {isAboutLoneRows && <strong>{t('suchRows', { type, kept: !isDropped })}</strong>}
      </p>
      <div class="row examples">
        {finding.examples.map((example, n) => (
          <ExampleLinks key={n} summary={shown.summary} example={example} />
        ))}
      </div>
      <div class="row remedies">
        {remediesOf(finding).map((remedy, n) => (
          <RemedyButton key={n} session={session} remedy={remedy} primary={severity === 'warning'} />
        ))}
        {isDropped && (
          <Button onPress={() => session.edit({ type: keepingType })}>{t('keepWith', { type: keepingType })}</Button>
        )}
        {kind === 'set-aside' && (
          <Button onPress={() => void session.editor.saveRows({ rejects: true })}>{t('saveRejects')}</Button>
        )}
      </div>
    </li>
  );
}

function ExampleLinks({ summary, example: { key, partner, place } }: { summary: RunSummary; example: Example }) {
  const panel = usePanel();
  const groupLink = (each: Key) => (
    <button class="link key truncated" title={t('showGroup')} onClick={() => panel.openGroup(each)}>
      {shorten(labelOf(summary, each) ?? t('noKey'), 30)}
    </button>
  );
  return (
    <span class="row example">
      {key !== undefined && groupLink(key)}
      {partner !== undefined && <>≈ {groupLink(partner)}</>}
      {place && <PlaceLink place={place} file={summary.tables[place.side].name} />}
    </span>
  );
}

/** Every input row, and what this join type did with it. */
function RowAccount({ shown: { summary, options } }: { shown: Shown }) {
  const { matched, unmatched, rightColumns } = RULES[options.type];
  const lines: [string, (side: Side) => [count: number, kept: boolean]][] = [
    [
      t('kindFilter', { kind: 'matched' }),
      (side) => [summary.sides[side].matched, matched !== 'nothing' && (side === 'left' || rightColumns)],
    ],
    [t('keyNotOnOtherSide'), (side) => [summary.sides[side].unmatched - summary.sides[side].keyless, unmatched[side]]],
    [t('kindFilter', { kind: 'keyless' }), (side) => [summary.sides[side].keyless, unmatched[side]]],
  ];
  return (
    <section>
      <h2>{t('whereRowsWent', options)}</h2>
      <table class="account">
        <thead>
          <tr>
            <td />
            {SIDES.map((side) => (
              <th key={side} colSpan={2} class="truncated">
                {summary.tables[side].name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {lines.map(([name, cellFor]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {SIDES.map(cellFor).map(([count, kept]) => (
                <>
                  <td class="count">{t('number', { count })}</td>
                  <td class={kept ? 'muted' : 'dropped'}>{count > 0 && t(kept ? 'kept' : 'dropped')}</td>
                </>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function ReducerLoads({ shown: { summary, options } }: { shown: Shown }) {
  const { sides, reducers } = summary;
  // The last reducer also takes the records with no key.
  const load = (side: Side, reducer: number): number =>
    sides[side].perReducer[reducer]! + (reducer === reducers - 1 ? sides[side].keyless : 0);
  const totals = Array.from({ length: reducers }, (_, reducer) => load('left', reducer) + load('right', reducer));
  const most = Math.max(1, ...totals);
  return (
    <section>
      <h2>{t(strategyOf(options) === 'reduce-side' ? 'rowsPerReducer' : 'plainRowsPerReducer')}</h2>
      <div class="loads">
        {totals.map((count, reducer) => (
          <>
            <span class="muted">{t('reducer', { reducer })}</span>
            <span class="bar" aria-hidden="true">
              {SIDES.map((side) => (
                <span
                  key={side}
                  class={side}
                  title={`${TAGS[side]} ${t('number', { count: load(side, reducer) })}`}
                  style={{ width: `${(100 * load(side, reducer)) / most}%` }}
                />
              ))}
            </span>
            <span class="count">{t('number', { count })}</span>
          </>
        ))}
      </div>
    </section>
  );
}
