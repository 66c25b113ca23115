import type { GroupMark, MarkedRow } from '../../src/lab/attempt';
import type { Brief } from '../../src/lab/exercise';
import { t } from '../../src/messages';
import { capital, shorten } from '../../src/messages/format';
import { Icon } from '../controls/Icon';
import { groupName } from './Marks';

export function RowsCompared({ brief, mark }: { brief: Brief; mark: GroupMark }) {
  const names = brief.columns.map(({ name }) => name);
  return (
    <section class="lab-rows">
      <h2 class="truncated">{capital(t('markedGroup', { group: groupName(brief, mark), isRight: mark.isRight }))}</h2>
      <Rows
        title={t('rowsWanted')}
        names={names}
        rows={mark.wanted}
        count={mark.counts.wanted}
        fault={t('rowMissing')}
      />
      <Rows title={t('rowsGot')} names={names} rows={mark.got} count={mark.counts.got} fault={t('rowNotWanted')} />
    </section>
  );
}

interface Props {
  title: string;
  names: string[];
  rows: MarkedRow[];
  count: number;
  /** What a wrong row is called here. */
  fault: string;
}

function Rows({ title, names, rows, count, fault }: Props) {
  const columns = [...Array(Math.max(names.length, ...rows.map(({ cells }) => cells.length))).keys()];
  const rest = count === 0 ? t('noRowsHere') : count > rows.length && t('more', { count: count - rows.length });
  return (
    <table>
      <caption>{title}</caption>
      <thead>
        <tr>
          <td />
          {columns.map((n) => (n < names.length ? <th key={n}>{shorten(names[n]!, 24)}</th> : <td key={n} />))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ cells, isWrong }, row) => (
          <tr key={row} class={isWrong ? 'wrong' : undefined} title={isWrong ? fault : undefined}>
            <td>
              <Icon name={isWrong ? 'close' : 'check'} />
              {isWrong && <span class="visually-hidden">{fault}</span>}
            </td>
            {cells.map((cell, n) => (
              <td key={n}>{cell === null ? <i class="muted">NULL</i> : shorten(cell)}</td>
            ))}
          </tr>
        ))}
        {rest && (
          <tr>
            <td />
            <td class="muted" colSpan={columns.length}>
              {rest}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
