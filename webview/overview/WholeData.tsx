import { useMemo, useRef } from 'preact/hooks';
import { t } from '../../src/messages';
import { Icon } from '../controls/Icon';
import { canvasMeasure } from '../draw/measure';
import { usePanel, type Panel } from '../state/panel';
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
const ROOMY = { alone: { width: 1400, height: 620 }, presented: { width: 760, height: 310 } };

export function WholeData() {
  const { wholeData } = usePanel();
  const subject = wholeData.subject.value;
  const onKeyDown = (event: KeyboardEvent): void => {
    const depth = wholeData.trail.value.length;
    if (depth === 0 || (event.key !== 'Backspace' && event.key !== 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    wholeData.ascendTo(depth - 1);
  };
  return (
    <div class="whole-data" onKeyDown={onKeyDown}>
      <Trail />
      {subject && <Picture subject={subject} />}
      <p class="caption" role="status" aria-label={t('currentStep')}>
        {subject && headline(subject)}
      </p>
    </div>
  );
}

function Trail() {
  const { wholeData } = usePanel();
  const names = [t('wholeAll'), ...wholeData.trail.value.map(laneName)];
  if (names.length === 1) return undefined;
  return (
    <nav class="row trail" aria-label={t('wholeTrail')}>
      {names.slice(0, -1).flatMap((name, depth) => [
        <button key={name} class="link" onClick={() => wholeData.ascendTo(depth)}>
          {name}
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
  if ('span' in destination) return panel.wholeData.descend(destination.span);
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
