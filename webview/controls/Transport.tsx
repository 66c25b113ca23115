import { t } from '../../src/messages';
import { usePanel } from '../state/panel';
import { colourOf, saltedLabel } from '../timeline/cast';
import { lastPosition, positionAt, whatIsAt } from '../timeline/positions';
import { chaptersOf, type Story } from '../timeline/story';
import { Dropdown, IconButton } from './toolkit';

const SPEEDS = [0.5, 1, 2, 4];

export function Transport() {
  const { player, view, story, quiz } = usePanel();
  const playing = player.playing.value;
  return (
    <div class="transport" role="group" aria-label={t('playback')}>
      <div class="row buttons">
        <IconButton icon="previous" label={t('previousGroup')} onPress={() => void player.moveByGroup(-1)} />
        <IconButton icon="back" label={t('previousStep')} onPress={() => void player.moveByStep(-1)} />
        <span class="play">
          <IconButton
            icon={playing ? 'pause' : 'play'}
            label={t(playing ? 'pause' : 'play')}
            onPress={() => player.toggle()}
          />
        </span>
        <IconButton icon="forward" label={t('nextStep')} onPress={() => void player.moveByStep(1)} />
        <IconButton icon="next" label={t('nextGroup')} onPress={() => void player.moveByGroup(1)} />
      </div>
      {quiz.isOn.value ? (
        // The length of a group's chapter would give its rows away.
        <p class="scrubber row muted">{quiz.score.value.of > 0 && t('predictScore', quiz.score.value)}</p>
      ) : (
        <div class="scrubber">
          {story.value && <Chapters story={story.value} />}
          {story.value && <Playhead story={story.value} />}
        </div>
      )}
      <Dropdown
        above
        label={t('speed')}
        value={view.speed.value}
        options={SPEEDS.map((speed) => [speed, `${speed}×`])}
        onChange={(speed) => (view.speed.value = speed)}
      />
    </div>
  );
}

function Chapters({ story }: { story: Story }) {
  const { summary } = story.cast;
  return (
    <div class="chapters" aria-hidden="true">
      {chaptersOf(story).map(({ first, length, subject }) => {
        const isPhase = typeof subject === 'string';
        return (
          <span key={first} class={isPhase ? 'key-none' : colourOf(summary, subject)} style={{ flexGrow: length }}>
            <span class="truncated">{isPhase ? t(subject) : (saltedLabel(summary, subject) ?? t('noKey'))}</span>
          </span>
        );
      })}
    </div>
  );
}

/** On its own, since it alone is drawn again on every frame. */
function Playhead({ story }: { story: Story }) {
  const { player } = usePanel();
  const steps = lastPosition(story);
  const seek = (event: Event): void => {
    player.pause();
    const found = whatIsAt(story, (event.currentTarget as HTMLInputElement).valueAsNumber);
    if (typeof found === 'number') player.seek(found);
    else player.jumpTo(found);
  };
  return (
    <input
      type="range"
      min={0}
      max={steps}
      step="any"
      value={positionAt(story, player.time.value)}
      aria-label={t('timeline')}
      aria-valuetext={t('stepOf', { n: positionAt(story, player.index.value), of: steps })}
      onInput={seek}
    />
  );
}
