import { t } from '../../../src/messages';
import type { FlowLayout } from '../../scenes/flow/layout';
import { resultScene } from '../../scenes/result';
import { label, strike } from '../../scenes/shapes';
import { lineId } from '../../timeline/ids';
import type { Moment } from '../../timeline/moment';
import type { Sprite } from '../../timeline/scene';
import { isReduced } from '../../timeline/ways';
import type { Scenes } from '../animation';
import { reduceSideFlow } from '../reduceSide/flow';
import { filterOf } from './cast';
import { sieveScenes } from './sieve';

/** The filter has the stage until every record has been tested. The rest is a reduce-side join. */
export const bloomFlow: Scenes = (cast, viewport) => {
  const sieve = sieveScenes(cast, viewport);
  const pipeline = reduceSideFlow(cast, viewport, { more: leftBehind });
  return (moment) => {
    if (!moment.reached('filter') || moment.reached('tag')) return pipeline(moment);
    return moment.step.beat === 'end' ? resultScene(cast, viewport) : sieve(moment);
  };
};

/** A record that was ruled out is struck in its split, and leaves a gap in its mapper until that sorts the others. */
function leftBehind(moment: Moment, { files }: FlowLayout): Sprite[] {
  if (!moment.reached('tag')) return [];
  return files[filterOf(moment.cast).side].splits.flatMap((split) =>
    split.travellers.flatMap(({ group, record }, n) => {
      if (isReduced(group)) return [];
      const gap = label(`gap ${group.index}`, t('ruledOut'), split.slot('map', n), { classes: 'muted' });
      return [strike(lineId(record), split.slot('input', n)), ...(moment.reached('sort') ? [] : [gap])];
    }),
  );
}
