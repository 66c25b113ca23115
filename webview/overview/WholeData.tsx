import { useEffect, useMemo, useRef } from 'preact/hooks';
import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { canvasMeasure } from '../draw/measure';
import { usePanel, type Panel } from '../state/panel';
import { StrategyNotice } from '../views/StrategyNotice';
import { useSize } from '../views/useSize';
import { Marks } from './Marks';
import { pictureOf } from './picture';
import { headline } from './picture/headline';
import type { Destination } from './picture/marks';
import type { Subject } from './picture/subject';
import { laneName } from './picture/words';
import { Spots } from './Spots';

/** With less height than this, the picture scrolls. */
const LEAST_HEIGHT = 250;
/** With more room than this, it is enlarged. */
const ROOMY = { alone: { width: 1400, height: 620 }, presented: { width: 880, height: 360 } };
const HAS_OWN_KEYS = ':popover-open, :is(vscode-text-field, vscode-dropdown):focus-within';

export function WholeData() {
  const { wholeData, presenting, view } = usePanel();
  const [subject, refused] = [wholeData.subject.value, wholeData.refused.value];
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (document.querySelector(HAS_OWN_KEYS)) return;
      if (['Escape', 'Backspace'].includes(event.key) && wholeData.trail.length > 0) {
        wholeData.trail = wholeData.trail.slice(0, -1);
      } else if (event.key === 'PageDown' && presenting.value) {
        // A clicker goes on to the animation, as to the next slide.
        view.picture.value = 'records';
      } else return;
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener('keydown', onKeyDown, { capture: true });
    return () => document.removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
  if (refused) return <StrategyNotice obstacle={refused} />;
  return (
    <div class="whole-data">
      {subject && <Trail subject={subject} />}
      {subject && <Picture subject={subject} />}
      {wholeData.isRunning.value && (
        <div class="working">
          <StrategyNotice obstacle="running" />
        </div>
      )}
      <p class="caption" role="status" aria-label={t('currentStep')}>
        {subject && headline(subject)}
      </p>
    </div>
  );
}

function Trail({ subject }: { subject: Subject }) {
  const { wholeData } = usePanel();
  const { trail } = wholeData;
  if (trail.length === 0) return undefined;
  const names = [t('wholeAll'), ...trail.map((span) => laneName(subject, span))];
  const goUp = (depth: number): void => {
    wholeData.trail = trail.slice(0, depth);
    document.querySelector<HTMLElement>('.spots [tabindex="0"]')?.focus();
  };
  return (
    <nav class="row trail" aria-label={t('wholeTrail')}>
      {trail.flatMap((_, depth) => [
        <button key={names[depth]} class="link" onClick={() => goUp(depth)}>
          {names[depth]}
        </button>,
        <Icon key={depth} name="forward" />,
      ])}
      <strong>{names.at(-1)}</strong>
    </nav>
  );
}

function Picture({ subject }: { subject: Subject }) {
  const panel = usePanel();
  const element = useRef<HTMLDivElement>(null);
  const room = useSize(element);
  const roomy = ROOMY[panel.presenting.value ? 'presented' : 'alone'];
  const zoom = Math.max(1, Math.min(room.width / roomy.width, room.height / roomy.height));
  const [width, height] = [Math.floor(room.width / zoom), Math.max(LEAST_HEIGHT, Math.floor(room.height / zoom))];
  const picture = useMemo(
    () => (width > 0 ? pictureOf(subject, { width, height, measure: canvasMeasure(element.current!) }) : undefined),
    [subject, width, height],
  );
  // What is being hidden for a prediction must go at once.
  const morphs = subject.type !== undefined && !panel.host.prefersReducedMotion();
  return (
    <div class="whole-picture" ref={element} role="group" aria-label={t('picture', { view: t('wholeData') })}>
      {picture && (
        <div class="sheet">
          <svg viewBox={`0 0 ${width} ${height}`} width={width * zoom} height={height * zoom} aria-hidden="true">
            <Marks key={width} marks={picture.marks} morphs={morphs} />
          </svg>
          <Spots spots={picture.spots} zoom={zoom} onGo={(destination) => void go(panel, destination)} />
        </div>
      )}
    </div>
  );
}

async function go(panel: Panel, destination: Destination): Promise<void> {
  if ('span' in destination) {
    panel.wholeData.trail = [...panel.wholeData.trail, destination.span];
    return;
  }
  if ('key' in destination) panel.openGroup(destination.key);
  else {
    const query = { kind: destination.kind, search: '', order: 'size' } as const;
    const first = (await panel.run.groups(query, { offset: 0, limit: 1 }).catch(panel.report))?.items[0];
    if (!first) return;
    panel.view.groupQuery.value = query;
    panel.showGroup(first.key, 'end', 'groups');
  }
  // The button has gone with the picture.
  document.querySelector('main')!.focus();
}
