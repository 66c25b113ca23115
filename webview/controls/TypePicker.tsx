import { inputsAsNamed, sideNames } from '../../src/join/sideNames';
import type { Side } from '../../src/join/sides';
import { JOIN_TYPES, RULES, type JoinType } from '../../src/join/joinTypes';
import type { RunSummary } from '../../src/join/run/run';
import { t } from '../../src/messages';
import { usePanel } from '../state/panel';
import { Icon } from './Icon';

export function TypePicker() {
  const panel = usePanel();
  const join = panel.session.join.value;
  const chosen = join.type;
  const files = sideNames(inputsAsNamed(join));
  const summary = panel.session.summary.value;
  const isPresenting = panel.presenting.value;
  const isConcealed = panel.quiz.isOn.value;
  const rows = panel.isForHadoop.value ? panel.hadoop?.rows.value : summary?.rows;
  const count = (type: JoinType): string => {
    if (!rows || isConcealed) return rows ? '?' : '–';
    return t(isPresenting ? 'number' : 'rowCount', { count: rows[type] });
  };
  // In a narrow panel, long counts are shown without their word.
  const bare = (type: JoinType): string | undefined =>
    rows && rows.full >= 100 && !isConcealed && !isPresenting ? t('number', { count: rows[type] }) : undefined;
  return (
    <div class="outcome">
      <div class="types" role="radiogroup" aria-label={t('joinType')}>
        {JOIN_TYPES.map((type) => (
          <label key={type} data-count={bare(type)} title={t('typeMeaning', { type, ...files })}>
            <input type="radio" name="type" checked={type === chosen} onChange={() => panel.setType(type)} />
            <strong>{t('typeName', { type })}</strong> <span>{count(type)}</span>
          </label>
        ))}
      </div>
      {summary && summary.groups > 0 && !isConcealed && !isPresenting && <Balance summary={summary} type={chosen} />}
    </div>
  );
}

/** How the records divide into left only, matched and right only, and which of those this type drops. */
function Balance({ summary: { sides, tables }, type }: { summary: RunSummary; type: JoinType }) {
  const rule = RULES[type];
  const files = sideNames(tables);
  const alone = (side: Side) => ({
    kind: `${side}-only`,
    count: sides[side].unmatched,
    kept: rule.unmatched[side],
    rows: t('unmatchedRows', { file: files[side], count: sides[side].unmatched }),
  });
  const matched = {
    kind: 'matched',
    count: sides.left.matched + sides.right.matched,
    kept: rule.matched !== 'nothing',
    rows: t('matchedRows', { ...files, leftCount: sides.left.matched, rightCount: sides.right.matched }),
  };
  const parts = [alone('left'), matched, alone('right')].filter(({ count }) => count > 0);
  return (
    <div class="balance">
      <div class="bar" aria-hidden="true">
        {parts.map(({ kind, count, kept }) => (
          <span key={kind} class={`${kind} ${kept ? 'kept' : 'dropped'}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <ul>
        {parts.map(({ kind, rows, kept }) => (
          <li key={kind} class={kept ? kind : `${kind} muted`} title={t('fate', { rows, kept })}>
            <Icon name={kept ? 'check' : 'close'} />
            <span class="truncated" aria-hidden="true">
              {rows}
            </span>
            <span class="visually-hidden">{t('fate', { rows, kept })}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
