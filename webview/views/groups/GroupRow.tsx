import { fateOf } from '../../../src/join/diff/changes';
import { kindOf } from '../../../src/join/joinTypes';
import type { Found, ListedGroup, RunSummary } from '../../../src/join/run/run';
import { t } from '../../../src/messages';
import { shorten } from '../../../src/messages/format';
import { usePanel, type Shown } from '../../state/panel';
import { TAGS } from '../../timeline/cast';
import { Highlighted } from '../Highlighted';
import { KeyPill } from '../KeyPill';

/** One group in the list. During a search it has a second line, for the cell that it was found by. */
export function GroupRow({ shown, group, wanted }: { shown: Shown; group: ListedGroup; wanted: string }) {
  const { summary, options } = shown;
  // Its kind and its size each give away how many rows it makes.
  const isSecret = usePanel().quiz.awaits(group);
  const kind = <span class="kind truncated muted">{!isSecret && !group.keyless && kindText(summary, group)}</span>;
  const size = `${t('number', { count: group.left })} ${group.partnered ? '·' : '×'} ${t('number', { count: group.right })}`;
  return (
    <>
      <div class="group-line">
        <KeyPill summary={summary} group={group} />
        {wanted === '' && kind}
        <span class="size">{isSecret ? '?' : size}</span>
        <span class="count">{isSecret ? '?' : t('number', { count: group.rows[options.type] })}</span>
      </div>
      {wanted !== '' && (
        <div class="group-line found">
          {group.found ? <FoundCell summary={summary} found={group.found} wanted={wanted} /> : kind}
        </div>
      )}
    </>
  );
}

function kindText({ changes }: RunSummary, group: ListedGroup): string {
  const fate = changes && fateOf(group);
  if (fate) return t('diffFate', { fate });
  // Compared records of both sides may share a key, and still make no pair.
  return group.partnered?.pairs === 0 && group.left > 0 && group.right > 0
    ? t('kindNoPairs')
    : t('kindName', { kind: kindOf(group) });
}

function FoundCell({ summary, found, wanted }: { summary: RunSummary; found: Found; wanted: string }) {
  const { name: file, columns } = summary.tables[found.side];
  const column = columns[found.column]!;
  return (
    <>
      <span class={`side-tag ${found.side}`} aria-hidden="true">
        {TAGS[found.side]}
      </span>
      <span class="column truncated muted" title={t('foundInColumn', { file, column })}>
        {shorten(column)}
      </span>
      <span class="cell truncated" title={found.text}>
        <Highlighted text={found.text} wanted={wanted} />
      </span>
    </>
  );
}
