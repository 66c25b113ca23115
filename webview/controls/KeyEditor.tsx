import { findColumn } from '../../src/join/columns/columns';
import { hasSign, looksBack } from '../../src/join/keys/comparisons';
import type { KeyPart } from '../../src/join/description';
import { both, opposite, SIDES, type Both, type Side } from '../../src/join/sides';
import type { KeyCandidate, Preview } from '../../src/join/inputs/preview';
import { fileNames } from '../../src/join/sideNames';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import type { EditorSession } from '../state/session';
import { TAGS } from '../timeline/cast';
import { MatchOptions } from './MatchOptions';
import { Popover } from './Popover';
import { ReadingOptions } from './ReadingOptions';
import { SignPicker } from './SignPicker';
import { Dropdown, IconButton } from './toolkit';

/** The two files, and under each the column that it gives to each part of the key. */
export function KeyEditor({ session }: { session: EditorSession }) {
  const join = session.join.value;
  const preview = session.runner.preview.value;
  const parts = join.on.length > 0 ? join.on : [undefined];

  const choose = (part: number, side: Side, column: string): void => {
    const before = join.on[part] ?? likelyPart(preview!, side, column);
    session.edit({ on: join.on.toSpliced(part, 1, { ...before, [side]: column }) });
  };

  const columnPicker = (part: KeyPart | undefined, n: number, side: Side) => {
    if (!preview) return <span />;
    const { columns } = preview.tables[side];
    const chosen = part && columns[findColumn(columns, part[side]) ?? -1];
    const options = columns.map((name): [string | undefined, string] => [name, shorten(name)]);
    return (
      <Dropdown
        label={t('keyColumn', { side, part: n + 1 })}
        value={chosen}
        options={chosen === undefined ? [[undefined, t('chooseColumn')], ...options] : options}
        onChange={(column) => column !== undefined && choose(n, side, column)}
      />
    );
  };

  return (
    <div class="key-editor">
      {parts.map((part, n) => (
        <div class="key-part" key={n}>
          {n === 0 ? <LeftTable session={session} /> : <span />}
          {columnPicker(part, n, 'left')}
          <span class="row between">
            {part && (join.diff ? '=' : <SignPicker session={session} part={n} />)}
            {n === 0 && !session.draft.isChain.value && (
              <IconButton icon="swap" label={t('swapSides')} onPress={() => session.swap()} />
            )}
          </span>
          {n === 0 ? <ReadingOptions session={session} side="right" /> : <span />}
          {columnPicker(part, n, 'right')}
          <span class="row">
            {n > 0 && (
              <IconButton
                icon="close"
                label={t('removeKeyPart', { part: n + 1 })}
                onPress={() => session.edit({ on: join.on.toSpliced(n, 1) })}
              />
            )}
            {n === 0 && preview && <KeyActions session={session} preview={preview} />}
          </span>
        </div>
      ))}
    </div>
  );
}

function LeftTable({ session }: { session: EditorSession }) {
  const { left } = session.join.value;
  if (!left.step) return <ReadingOptions session={session} side="left" />;
  return (
    <span class="file" title={left.path}>
      <span class="side-tag left">{TAGS.left}</span>
      <span class="truncated">{t('resultSoFar', { step: session.draft.step.value })}</span>
    </span>
  );
}

/** A first key, once the user has named one of its two columns. */
function likelyPart({ tables, candidates }: Preview, side: Side, column: string): KeyPart {
  const { columns } = tables[opposite(side)];
  const suggested = candidates.flatMap(({ on }) => on).find((part) => part[side] === column);
  return suggested ?? both(() => columns[findColumn(columns, column) ?? 0]!);
}

/** The likeliest pair of columns that the key does not use yet, or the other end of a range. */
function nextPart(on: KeyPart[], { tables, candidates }: Preview): KeyPart | undefined {
  const unused = both((side) => {
    const used = on.map((part) => findColumn(tables[side].columns, part[side]));
    return tables[side].columns.filter((_, index) => !used.includes(index));
  });
  const [bound, other] = on.filter(hasSign);
  if (bound && !other && !bound.closest) {
    const { columns } = tables.right;
    const right = columns[(findColumn(columns, bound.right) ?? -1) + 1];
    if (right !== undefined) return { left: bound.left, right, sign: looksBack(bound.sign) ? '<' : '>=' };
  }
  const suggested = candidates
    .flatMap((candidate) => candidate.on)
    .find((part) => SIDES.every((side) => unused[side].includes(part[side])));
  return suggested ?? (SIDES.every((side) => unused[side].length > 0) ? both((side) => unused[side][0]!) : undefined);
}

function KeyActions({ session, preview }: { session: EditorSession; preview: Preview }) {
  const { on } = session.join.value;
  const addition = nextPart(on, preview);
  return (
    <>
      <IconButton
        icon="add"
        label={t('addKeyPart')}
        disabled={!addition}
        onPress={() => session.edit({ on: [...on, addition!] })}
      />
      <Popover
        label={t('suggestedKeys')}
        trigger={(toggle) => (
          <>
            <IconButton icon="lightbulb" label={t('suggestedKeys')} onPress={toggle} />
            {session.draft.isGuessed.value && (
              <span class="muted guessed" title={t('guessedDetail')} onClick={toggle}>
                {t('guessed')}
              </span>
            )}
          </>
        )}
      >
        {(close) => <KeyCandidates session={session} preview={preview} onChosen={close} />}
      </Popover>
      <MatchOptions session={session} />
    </>
  );
}

export function KeyCandidates({
  session,
  preview,
  onChosen,
}: {
  session: EditorSession;
  preview: Preview;
  onChosen?: () => void;
}) {
  const current = JSON.stringify(session.join.value.on);
  return (
    <div class="menu">
      {preview.candidates.map((candidate) => (
        <button
          key={JSON.stringify(candidate.on)}
          aria-current={JSON.stringify(candidate.on) === current}
          onClick={() => {
            session.choose(candidate);
            onChosen?.();
          }}
        >
          <CandidateLabel candidate={candidate} files={fileNames(preview.tables)} />
        </button>
      ))}
      {preview.candidates.length === 0 && <p class="muted">{t('noSuggestions')}</p>}
    </div>
  );
}

function CandidateLabel({ candidate, files }: { candidate: KeyCandidate; files: Both<string> }) {
  const { on, match = [] } = candidate;
  return (
    <>
      <strong>{on.map(({ left, right }) => `${shorten(left, 30)} = ${shorten(right, 30)}`).join(', ')}</strong>
      {match.map((rule) => (
        <span key={rule}>{t('matchRule', { rule })}</span>
      ))}
      <span class="muted prospects">{t('keyProspects', { ...candidate, files })}</span>
    </>
  );
}
