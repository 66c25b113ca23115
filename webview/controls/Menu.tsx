import { t, translate } from '../../src/messages';
import { stillImage } from '../draw/stillImage';
import { headline } from '../overview/picture/headline';
import type { Panel } from '../state/panel';
import { Popover } from './Popover';
import { IconButton } from './toolkit';

/** An action that cannot be taken now has no function. */
export type Action = [label: string, act: (() => Promise<void>) | undefined];

export function MoreActions({ actions }: { actions: () => Action[] }) {
  return (
    <Popover
      label={t('moreActions')}
      trigger={(toggle) => <IconButton icon="more" label={t('moreActions')} onPress={toggle} />}
    >
      {(close) => (
        <div class="menu" onClick={close}>
          {actions().map(([label, act]) => (
            <button key={label} disabled={!act} onClick={() => void act?.()}>
              {label}
            </button>
          ))}
        </div>
      )}
    </Popover>
  );
}

export function frameActions({ host, player, isAnimated, wholeData }: Panel): Action[] {
  const whole = wholeData.isOpen.value ? wholeData.subject.value : undefined;
  return (['svg', 'png'] as const).map((format) => {
    const save = async (): Promise<void> => {
      player.pause();
      const caption = whole ? headline(whole) : translate(player.step.value!.caption);
      const picture = document.querySelector(whole ? '.whole-picture' : '.stage')!;
      await host.saveImage(format, await stillImage(picture, caption, format));
    };
    return [t('saveFrame', { format: format.toUpperCase() }), whole || isAnimated.value ? save : undefined];
  });
}
