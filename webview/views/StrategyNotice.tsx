import { t, translate } from '../../src/messages';
import { Button } from '../controls/toolkit';
import type { Obstacle } from '../state/casting';
import { usePanel } from '../state/panel';
import { Notice } from './Notices';

/** Stands in the picture's place, with a way to the strategy that can run any join. */
export function StrategyNotice({ obstacle }: { obstacle: Obstacle }) {
  const { editing, run } = usePanel();
  const goBack = (): void => {
    void run.cancelReports();
    editing!.edit({ strategy: 'reduce-side' });
  };
  const wayOut = editing && <Button onPress={goBack}>{t('wholeUseReduceSide')}</Button>;
  return obstacle === 'running' ? (
    <Notice icon="combine" title={t('wholeRunning')}>
      <progress aria-label={t('wholeRunning')} />
      {wayOut}
    </Notice>
  ) : (
    <Notice icon="info" title={translate(obstacle.message)}>
      {wayOut}
    </Notice>
  );
}
