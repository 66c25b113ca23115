import { t } from '../../src/messages';
import { usePanel } from '../state/panel';

/** Chooses between the Flow tab's two pictures. */
export function PictureSwitch() {
  const { wholeData, view, player } = usePanel();
  const choice = (picture: 'whole' | 'records', name: string) => (
    <button
      aria-pressed={wholeData.isOpen.value === (picture === 'whole')}
      onClick={() => {
        player.pause();
        view.picture.value = picture;
      }}
    >
      {name}
    </button>
  );
  return (
    <div class="picture-switch">
      {choice('whole', t('wholeData'))}
      {choice('records', t('followRecords'))}
    </div>
  );
}
