import { useEffect, useState } from 'preact/hooks';
import type { InputRecord, ResultRow } from '../../../src/join/run/run';
import { SIDES, type Side } from '../../../src/join/sides';
import { t } from '../../../src/messages';
import { PlaceLink } from '../../controls/Remedies';
import { usePanel, type Shown } from '../../state/panel';
import { KeyPill } from '../KeyPill';

interface Props {
  shown: Shown;
  row?: ResultRow;
  n: number;
  onOpen: (row: ResultRow) => void;
}

/** Leads from the selected row to its group, and to the lines that made it. */
export function RowOrigin({ shown, row, n, onOpen }: Props) {
  const { summary } = shown;
  const behind = useRecordsBehind(shown, row?.sources.left?.row);
  if (!row) return <div class="row row-origin" />;
  const own = SIDES.flatMap((side) => {
    const source = row.sources[side];
    return source ? { ...source, side, name: summary.tables[side].name } : [];
  });
  const records = behind ? [...behind, ...own.filter(({ side }) => side === 'right')] : own;
  return (
    <div class="row row-origin">
      <strong>{t('rowTitle', { n })}</strong>
      <KeyPill summary={summary} group={{ key: row.key, index: row.group }} />
      {!summary.changes && <span class="muted">{t('kindName', row)}</span>}
      <button class="link" onClick={() => onOpen(row)}>
        {t('showGroup')}
      </button>
      {records.map((record, place) => (
        <RecordLink key={place} record={record} />
      ))}
    </div>
  );
}

function RecordLink({ record }: { record: InputRecord | (Omit<InputRecord, 'input'> & { side: Side }) }) {
  const { name: file, row, line } = record;
  if (line !== undefined) return <PlaceLink place={{ ...record, line }} file={file} />;
  return <span class="truncated">{t('recordOf', { file, row: row + 1 })}</span>;
}

/** In a chain, what a left record was made from. An exported page has no earlier steps to ask. */
function useRecordsBehind({ summary }: Shown, row?: number): InputRecord[] | undefined {
  const { editing, report } = usePanel();
  const [found, setFound] = useState<InputRecord[]>([]);
  const editor = summary.tables.left.joined && editing?.editor;
  useEffect(() => {
    let isCurrent = true;
    setFound([]);
    if (row !== undefined) editor?.recordsBehind(row).then((records) => isCurrent && setFound(records), report);
    return () => void (isCurrent = false);
  }, [summary, row]);
  return editor && found;
}
