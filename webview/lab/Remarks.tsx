import { errorOf, type Attempt, type Remark } from '../../src/lab/attempt';
import { t, translate } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { recordId } from '../timeline/ids';
import type { Step } from '../timeline/story';
import { recordsOf } from '../timeline/cast';
import type { LabState } from './state';

/** What the answer logged and threw. While a group is on stage, only what it did for that group and its records. */
export function Remarks({ lab, attempt, step }: { lab: LabState; attempt: Attempt; step?: Step }) {
  const group = attempt.fault ? undefined : step?.group;
  const records = new Set(group && recordsOf(group).map(recordId));
  const isAtHand = ({ at }: Remark): boolean =>
    !group || (!!at && ('key' in at ? at.key === group.key : records.has(recordId(at.record))));
  // The first error stands with the verdict.
  const first = errorOf(attempt);
  const remarks = attempt.remarks.filter((remark) => remark !== first && isAtHand(remark));
  if (remarks.length === 0) return undefined;
  return (
    <div class="lab-remarks" role="log" aria-live="off" aria-label={t('answerRemarks')}>
      {remarks.map((remark, n) => (
        <RemarkLine key={n} lab={lab} remark={remark} />
      ))}
    </div>
  );
}

export function RemarkLine({ lab, remark: { kind, text, line, at } }: { lab: LabState; remark: Remark }) {
  return (
    <p class={`lab-remark ${kind}`}>
      <Icon name={kind === 'error' ? 'error' : 'forward'} />
      <span>
        <span class="said">{translate(text)}</span> {at && <span class="muted">· {t('remarkPlace', at)} · </span>}
        {line !== undefined && (
          <button class="link" onClick={() => void lab.host.showAnswer(line)}>
            {t('answerLine', { line })}
          </button>
        )}
      </span>
    </p>
  );
}
