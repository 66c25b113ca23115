import { useCallback } from 'preact/hooks';
import { t } from '../../src/messages';
import { compareScenes } from '../scenes/compare';
import { usePanel } from '../state/panel';
import type { Cast } from '../timeline/cast';
import type { Viewport } from '../timeline/scene';
import type { Story } from '../timeline/story';
import { Stage } from './Stage';

export function CompareTab({ story }: { story: Story }) {
  const { type } = usePanel().session.join.value;
  const scenes = useCallback((cast: Cast, viewport: Viewport) => compareScenes(cast, viewport, type), [type]);
  return <Stage name={t('compare')} story={story} snug={{ width: 860, height: 380 }} scenes={scenes} />;
}
