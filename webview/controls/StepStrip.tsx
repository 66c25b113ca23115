import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { shownName } from '../../src/join/inputs/address';
import type { StepCounts } from '../../src/join/run/stepCounts';
import { t, translate } from '../../src/messages';
import { usePanel } from '../state/panel';
import type { Chain, StepStatus } from '../state/steps';
import { Icon } from './Icon';
import { IconButton } from './toolkit';

/** A chain's steps in a row, with their rows to one scale, so that the one which lost or repeated rows stands out. */
export function StepStrip({ steps }: { steps: Chain }) {
  const { editing, quiz, presenting } = usePanel();
  const all = steps.all.value;
  const strip = useRef<HTMLElement>(null);
  useChosenInView(strip, steps.index.value, all.length);
  if (all.length === 0) return undefined;
  const first = shownName(all[0]!.step.left);
  const scale = Math.max(1, ...all.map(({ counts }) => (counts ? counts.after + counts.lost : 0)));
  return (
    <nav class="step-strip" ref={strip} aria-label={t('chainSteps')}>
      <span class="first-input truncated" title={first}>
        {first}
      </span>
      {all.map((status, n) => {
        const isShown = n === steps.index.value;
        const file = shownName(status.step.right);
        return (
          <div key={n} class={isShown ? 'chain-step shown' : 'chain-step'}>
            <button aria-current={isShown && 'step'} onClick={() => void steps.show(n)}>
              <span class="step-title">
                <span class="step-number">{n + 1}</span>
                <strong class="truncated" title={file}>
                  {file}
                </strong>
                <span class="muted">{t('stepType', status.step)}</span>
              </span>
              {/* The counts would give a prediction away. */}
              {!quiz.isOn.value && <Outcome status={status} scale={scale} />}
            </button>
            {isShown && editing && !presenting.value && (
              <IconButton icon="close" label={t('removeTable', { file })} onPress={() => void editing.removeStep()} />
            )}
          </div>
        );
      })}
    </nav>
  );
}

/** The chosen card stays in view as the panel changes size, and as cards grow with their counts. */
function useChosenInView(strip: RefObject<HTMLElement | null>, chosen: number | undefined, steps: number): void {
  useLayoutEffect(() => {
    if (!strip.current) return undefined;
    const card = strip.current.querySelector('.shown')!;
    const observer = new ResizeObserver(() => card.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
    for (const element of [strip.current, ...strip.current.children]) observer.observe(element);
    return () => observer.disconnect();
  }, [strip, chosen, steps]);
}

function Outcome({ status: { step, counts, problem }, scale }: { status: StepStatus; scale: number }) {
  if (counts) return <Counts counts={counts} scale={scale} />;
  if (!problem) return <span class="muted step-counts">{t(step.on.length > 0 ? 'stepNotRun' : 'stepNeedsKey')}</span>;
  return (
    <span class="step-counts lost" title={translate(problem.message)}>
      <Icon name="error" /> {t('stepFailed')}
    </span>
  );
}

const CHANGES = [
  ['repeated', 'stepRepeated'],
  ['added', 'stepAdded'],
  ['lost', 'stepLost'],
] as const;

function Counts({ counts, scale }: { counts: StepCounts; scale: number }) {
  const changes = CHANGES.filter(([change]) => counts[change] > 0);
  const bar = (kind: string, rows: number) =>
    rows > 0 && <span key={kind} class={kind} style={{ width: `${(100 * rows) / scale}%` }} />;
  return (
    <>
      <span class="step-bar" aria-hidden="true">
        {bar('kept', counts.before - counts.lost)}
        {changes.map(([change]) => bar(change, counts[change]))}
      </span>
      <span class="step-counts">
        <span>{t('stepRows', counts)}</span>
        <span class="muted">{t('stepMatched', { count: counts.matched })}</span>
        {changes.map(([change, words]) => (
          <strong key={change} class={change}>
            {t(words, { count: counts[change] })}
          </strong>
        ))}
      </span>
    </>
  );
}
