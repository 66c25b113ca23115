import { recordsOf } from '../../src/join/strategies/strategyAdvice';
import type { TaskLoad } from '../../src/join/strategies/strategyReport';

const HEIGHT = 48;
/** A bar's most pixels with the gap after it, the fewest that leave a gap, and the fewest of a straggler's. */
const PITCH = { most: 12, gapped: 2, straggler: 3 };

interface Props {
  kind: 'mappers' | 'reducers';
  tasks: TaskLoad[];
  /** The records of a bar of full width. */
  longest: number;
  straggler?: number;
}

/** A bar for each task, as long as its records. */
export function TaskBars({ kind, tasks, longest, straggler }: Props) {
  const share = Math.min(PITCH.most, HEIGHT / tasks.length);
  const hasGaps = share >= PITCH.gapped;
  // A gap is sharp only on whole pixels.
  const pitch = hasGaps ? Math.floor(share) : share;
  const thickness = hasGaps ? pitch - Math.ceil(pitch / 6) : pitch;
  // An idle task has a stub, so that it is seen to be there.
  const length = (n: number): number => Math.max(0.5, (100 * recordsOf(tasks[n]!)) / longest);
  const bar = (n: number, height: number): string =>
    `M0 ${Math.min(n * pitch, HEIGHT - height)}h${length(n)}v${height}H0z`;
  return (
    <svg
      class={`task-bars ${kind}`}
      height={HEIGHT}
      viewBox={`0 0 100 ${HEIGHT}`}
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      <path d={tasks.map((_, n) => bar(n, thickness)).join('')} />
      {straggler !== undefined && <path class="straggler" d={bar(straggler, Math.max(thickness, PITCH.straggler))} />}
    </svg>
  );
}
