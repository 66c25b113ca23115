import type { GroupDetail, SourceRecord } from '../../src/join/run/run';
import { SIDES } from '../../src/join/sides';
import type { Remark } from '../../src/lab/attempt';
import { t, translate } from '../../src/messages';
import { Chips } from '../scenes/chips';
import { reducersAndParts } from '../scenes/flow/backdrop';
import { flowHeader, layOutColumns, pictureWidth } from '../scenes/flow/columns';
import { flowLayout, type FlowLayout } from '../scenes/flow/layout';
import { chipWidthIn } from '../scenes/flow/reducers';
import { inputs, type Split } from '../scenes/flow/splits';
import { classes, label, type Extras } from '../scenes/shapes';
import type { Scenes } from '../strategies/animation';
import { focusOf } from '../strategies/reduceSide/flow';
import { journeys } from '../strategies/reduceSide/journeys';
import { lineId } from '../timeline/ids';
import type { Moment } from '../timeline/moment';
import type { Measure, Rect, Sprite } from '../timeline/scene';
import type { LabCast } from './labCast';
import { isWaiting, reducingBy, remarkDot } from './labReducing';
import { unmappedId } from './labStory';

/** Flow's own picture, with the student's pairs for its records and the student's `reduce` in its reducers. */
export const labScenes: Scenes = (staged, viewport) => {
  const cast = staged as LabCast;
  const layoutAt = flowLayout(cast, viewport);
  const chipWidth = chipWidthIn(layOutColumns(pictureWidth(viewport.width)));

  return (moment) => {
    const layout = layoutAt(moment);
    const chips = new PairChips(cast, moment, viewport.measure, chipWidth);
    const calls = moment.reached('group') ? cast.calls : [];
    const parts = [
      ...calls.map((call) => reducingBy(moment, cast, call, layout.groups.get(call.group)!, chips)),
      ...journeys(moment, layout, chips),
    ];
    const repeats = new Set([...cast.pairs].flatMap(([record, { nth }]) => (nth > 0 ? lineId(record) : [])));
    return {
      width: layout.width,
      height: layout.height,
      header: layout.hasHeader ? flowHeader(moment, layout.columns) : undefined,
      sprites: [
        ...inputs(moment, layout.files, layout.spacing, chips).filter(({ id }) => !repeats.has(id)),
        ...reducersAndParts(moment, layout, (side, reducer) => cast.run.trace.sent[side][reducer]!, viewport.measure),
        ...SIDES.flatMap((side) => layout.files[side].splits).flatMap((split) => inMapper(moment, cast, split, layout)),
        ...parts.flatMap(({ behind }) => behind),
        ...parts.toReversed().flatMap(({ inFront }) => inFront),
      ],
      focus: focusOf(moment, layout),
    };
  };
};

/** A chip shows the value that was emitted. It has a side's shape and letter only if the value has a tag. */
class PairChips extends Chips {
  constructor(
    private readonly lab: LabCast,
    private readonly moment: Moment,
    measure: Measure,
    chipWidth: number,
  ) {
    super(lab, measure, chipWidth);
  }

  override record(group: GroupDetail, record: SourceRecord, rect: Rect, keyed: boolean, extras: Extras = {}): Sprite {
    const chip = super.record(group, record, rect, keyed, extras);
    const pair = this.lab.pairs.get(record);
    if (!pair || chip.kind !== 'record') return chip;
    return {
      ...chip,
      ...(!this.lab.run.trace.isTagged && { side: 'left', tag: undefined }),
      text: pair.text,
      tooltip: `${chip.tooltip}\n${pair.json}`,
      classes: classes(chip.classes, isWaiting(this.moment, this.lab, record) && 'waiting'),
    };
  }
}

/** What `map` logged or threw at each line, and a word for each line that it emitted nothing for. */
function inMapper(moment: Moment, cast: LabCast, split: Split, { spacing }: FlowLayout): Sprite[] {
  if (!moment.reached('tag') && !moment.reached('end')) return [];
  const unmapped = split.travellers.filter(({ group }) => group === cast.unmapped);
  return split.travellers.flatMap((traveller, line) => {
    const { record } = traveller;
    const isOwn = ({ at }: Remark): boolean => !!at && 'record' in at && lineId(at.record) === lineId(record);
    const remarks = cast.run.remarks.filter(isOwn);
    const { x, y, width, height } = split.slot('input', line);
    const dots = remarkDot(lineId(record), remarks, { x: x + width - 2, y: y + height / 2 });
    if (!unmapped.includes(traveller)) return dots;

    // The sort takes the pairs to the top of the mapper.
    const frame = split.frame('map');
    const slot = split.slot('map', line);
    const sorted = frame.y + frame.height - 4 - (unmapped.length - unmapped.indexOf(traveller)) * spacing.pitch;
    const error = remarks.find(({ kind }) => kind === 'error');
    const text = error ? translate(error.text) : t('nothingEmitted');
    const rect = { ...slot, x: slot.x + 2, y: moment.reached('sort') ? sorted : slot.y };
    return [...dots, label(unmappedId(record), text, rect, { classes: error ? 'refused' : 'muted', tooltip: text })];
  });
}
