import { useEffect, useRef, useState } from 'preact/hooks';
import { keyLabel } from '../../src/join/keys/keys';
import { errorOf, type GroupMark, type Mistake } from '../../src/lab/attempt';
import type { Brief } from '../../src/lab/exercise';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { Icon } from '../controls/Icon';
import { Button } from '../controls/toolkit';
import { usePanel } from '../state/panel';
import type { Finished } from './labCast';
import type { LabState } from './state';

const labelOf = ({ keyColumns }: Brief, { key }: GroupMark): string | undefined =>
  key && keyLabel(key, keyColumns.left.length);

export const groupName = (brief: Brief, mark: GroupMark): string => t('groupName', { key: labelOf(brief, mark) });

export function Verdict({ lab }: { lab: LabState }) {
  const { player } = usePanel();
  const attempt = lab.attempt.value;
  const error = attempt && errorOf(attempt);
  const marks = lab.finished.value?.marks;
  const firstWrong = marks?.groups.find(({ isRight }) => !isRight);
  return (
    <div class="lab-verdict" aria-live="polite">
      {marks && (firstWrong || !error) && (
        <div class="row">
          <Icon name={firstWrong ? 'error' : 'pass'} />
          <strong>{firstWrong ? t('groupsRight', marks.counts) : t('allGroupsRight')}</strong>
          {firstWrong && <Button onPress={() => player.jumpTo(lab.choose(firstWrong))}>{t('firstWrongGroup')}</Button>}
        </div>
      )}
      {lab.isRunning.value && (
        <span class="lab-running muted" aria-hidden="true">
          {t('answerRunning')}
        </span>
      )}
    </div>
  );
}

export function MarkList({
  lab,
  run: { marks, brief },
  current,
}: {
  lab: LabState;
  run: Finished;
  current?: GroupMark;
}) {
  const { player } = usePanel();
  const list = useRef<HTMLDivElement>(null);
  // `scrollIntoView` would also move the page, from under a student who is typing on a phone.
  useEffect(() => {
    const row = list.current!;
    const { offsetLeft = 0, offsetWidth = 0 } = row.querySelector<HTMLElement>('[aria-current=true]') ?? {};
    row.scrollLeft = Math.min(offsetLeft, Math.max(row.scrollLeft, offsetLeft + offsetWidth - row.clientWidth));
  }, [current]);
  const unlisted = marks.counts.groups - marks.groups.filter(({ key }) => key !== undefined).length;
  /** One stop for Tab, however many groups there are. Up and down move among them; left and right still step. */
  const onKeyDown = (event: KeyboardEvent, at: number): void => {
    const next = { ArrowUp: at - 1, ArrowDown: at + 1 }[event.key];
    if (next === undefined || !marks.groups[next]) return;
    event.preventDefault();
    const button = (event.currentTarget as HTMLElement).parentElement!.children[next] as HTMLElement;
    button.focus();
    button.click();
  };
  return (
    <div class="lab-marks" ref={list} role="toolbar" aria-label={t('groups')}>
      {marks.groups.map((mark, at) => (
        <button
          key={at}
          aria-label={t('markedGroup', { group: groupName(brief, mark), isRight: mark.isRight })}
          aria-current={mark === current}
          tabIndex={mark === (current ?? marks.groups[0]) ? 0 : -1}
          onClick={() => player.jumpTo(lab.choose(mark))}
          onKeyDown={(event) => onKeyDown(event, at)}
        >
          <Icon name={mark.isRight ? 'check' : 'close'} />
          {mark.key === undefined ? t('strayRows') : shorten(labelOf(brief, mark) || t('noKey'), 20)}
        </button>
      ))}
      {unlisted > 0 && <span class="muted">{t('more', { count: unlisted })}</span>}
    </div>
  );
}

/** A question first. The mistake is named only when the student asks. */
export function Hint({ mistake }: { mistake: Mistake }) {
  const [told, setTold] = useState<string>();
  const isTold = told === mistake.kind;
  return (
    <p class="lab-hint">
      <Icon name="lightbulb" />
      <span>
        {t(isTold ? 'mistake' : 'hint', mistake)}{' '}
        {!isTold && (
          <button class="link" onClick={() => setTold(mistake.kind)}>
            {t('tellMistake')}
          </button>
        )}
      </span>
    </p>
  );
}
