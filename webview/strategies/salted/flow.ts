import type { GroupDetail, SourceRecord } from '../../../src/join/run/run';
import { SIDES } from '../../../src/join/sides';
import { Chips } from '../../scenes/chips';
import type { FlowLayout } from '../../scenes/flow/layout';
import { travellersOf } from '../../scenes/flow/splits';
import { box, classes, grown, type Extras } from '../../scenes/shapes';
import { colourOf } from '../../timeline/cast';
import { recordId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import type { Measure, Rect, Sprite } from '../../timeline/scene';
import { saltingOf } from '../../timeline/ways';
import type { Scenes } from '../animation';
import { reduceSideFlow } from '../reduceSide/flow';
import { isSalted } from './cast';

/** The reduce-side picture, in which each salt of a hot key is a key of its own. */
export const saltedFlow: Scenes = (cast, viewport) =>
  reduceSideFlow(cast, viewport, {
    chipsAt: (moment, chipWidth) => new SaltedChips(moment, viewport.measure, chipWidth),
    more: hotLines,
  });

/** The first pass marks the lines of each hot key in its colour. */
function hotLines({ cast, step }: Moment, { files }: FlowLayout): Sprite[] {
  if (step.beat !== 'count') return [];
  return SIDES.flatMap((side) =>
    travellersOf(cast.groups, side).flatMap(({ group, record }, n) => {
      const look = { classes: classes('buffer', colourOf(cast.summary, group)) };
      return isSalted(group) && !record.copy
        ? box(`hot ${recordId(record)}`, grown(files[side].line(n), 2, 0), look)
        : [];
    }),
  );
}

/** A record shows its salt from the step that gives it one, and is lit in that step. */
class SaltedChips extends Chips {
  constructor(
    private readonly moment: Moment,
    measure: Measure,
    chipWidth: number,
  ) {
    super(moment.cast, measure, chipWidth);
  }

  override record(group: GroupDetail, record: SourceRecord, rect: Rect, keyed: boolean, extras: Extras = {}): Sprite {
    const { cast, step } = this.moment;
    const chip = super.record(group, record, rect, keyed, extras);
    const hot = saltingOf(cast, group);
    if (!hot || chip.kind !== 'record') return chip;
    const beat = record.side === hot.copied ? 'replicate' : 'deal';
    const isLit = [beat, 'once'].includes(step.beat) && step.about.includes(recordId(record));
    const keyText =
      this.moment.reached(beat) || this.moment.reached('partition') ? chip.keyText : this.plainKeyText(group);
    return { ...chip, keyText, classes: classes(chip.classes, isLit && !extras.id && 'current') };
  }
}
