import type { ComponentChildren } from 'preact';
import { inputName } from '../../src/join/inputs/address';
import type { Join } from '../../src/join/description';
import { SIDES, type Side } from '../../src/join/sides';
import type { Problem } from '../../src/join/problem';
import { needsValue } from '../../src/join/remedy';
import type { Progress } from '../../src/join/run/run';
import { t, translate } from '../../src/messages';
import type { InFile } from '../../src/messages/format';
import { Icon, type IconName } from '../controls/Icon';
import { KeyCandidates } from '../controls/KeyEditor';
import { ReadingForm } from '../controls/ReadingOptions';
import { MendButton, remediesOf, RemedyButton } from '../controls/Remedies';
import { Button } from '../controls/toolkit';
import type { EditorSession } from '../state/session';

export function Notice({ icon, title, children }: { icon: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="notice">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** What stands in for the tabs while there is no run to show. */
export function NoRun({ session, problem }: { session: EditorSession; problem?: Problem }) {
  const status = session.status.value;
  const preview = session.runner.preview.value;
  if (problem) return <Failure session={session} problem={problem} />;
  if (status.kind === 'needsKey') {
    return (
      <Notice icon="key" title={t('needsKey')}>
        <p class="muted">{t(preview?.candidates.length ? 'needsChoice' : 'needsKeyDetail')}</p>
        {preview?.candidates.length ? <KeyCandidates session={session} preview={preview} /> : undefined}
      </Notice>
    );
  }
  if (status.kind === 'cancelled') {
    return (
      <Notice icon="info" title={t('runCancelled')}>
        <Button primary onPress={() => void session.runner.refresh(true)}>
          {t('runAgain')}
        </Button>
      </Notice>
    );
  }
  if (status.kind !== 'waiting')
    return <Working session={session} progress={status.kind === 'running' ? status.progress : undefined} />;
  return (
    <Notice icon="combine" title={t('readyToRun')}>
      <p class="muted">
        {Number.isFinite(session.runner.bytes.value)
          ? t('readyToRunDetail', { megabytes: Math.ceil(session.runner.bytes.value / 1e6) })
          : t('sizeUnknown')}
      </p>
      <Button primary onPress={() => void session.runner.refresh(true)}>
        {t('run')}
      </Button>
      {preview && <KeyCandidates session={session} preview={preview} />}
    </Notice>
  );
}

function Working({ session, progress }: { session: EditorSession; progress?: Progress }) {
  const title = progress ? t('working', progress) : t('reading');
  return (
    <div class="working">
      <Notice icon="combine" title={title}>
        <progress aria-label={title} value={progress?.done} />
        <Button onPress={() => session.runner.cancel()}>{t('cancel')}</Button>
      </Notice>
    </div>
  );
}

/** The inputs that a problem says cannot be read at all. */
function unreadable(join: Join, { message }: Problem): Side[] {
  if (message.id !== 'cannotRead') return [];
  return SIDES.filter((side) => inputName(join[side].path) === inputName((message.args as InFile).file));
}

function Failure({ session, problem }: { session: EditorSession; problem: Problem }) {
  const { message, place, step } = problem;
  const text = step
    ? t('inStep', { step: step.index + 1, input: step.input, text: translate(message) })
    : translate(message);
  // Its remedies are for that step's tables.
  if (step && step.index !== session.draft.step.value) {
    return (
      <Notice icon="error" title={t('failed')}>
        <p role="alert">{text}</p>
        <Button primary onPress={() => void session.showStep(step.index)}>
          {t('goToStep', { step: step.index + 1 })}
        </Button>
      </Notice>
    );
  }
  const remedies = remediesOf(problem);
  const toChoose = remedies.find(needsValue);
  // With a run to show, it is the chosen columns that cannot be.
  const blamesColumns = session.summary.value !== undefined;
  return (
    <Notice icon="error" title={t('failed')}>
      <p role="alert">{text}</p>
      <div class="row remedies">
        {place && session.canReveal(place) && (
          <Button primary onPress={() => void session.editor.reveal(place)}>
            {t('goToLine', place)}
          </Button>
        )}
        {remedies
          .filter((remedy) => remedy !== toChoose)
          .map((remedy, n) => (
            <RemedyButton key={n} session={session} remedy={remedy} />
          ))}
        {unreadable(session.join.value, problem).map((side) => (
          <Button key={side} primary onPress={() => void session.replace(side)}>
            {t('replaceFile', { file: inputName(session.join.value[side].path) })}
          </Button>
        ))}
        <MendButton session={session} problem={problem} />
        {blamesColumns && (
          <Button primary onPress={() => session.edit({ select: undefined })}>
            {t('resetColumns')}
          </Button>
        )}
        <Button onPress={() => void session.runner.refresh(true)}>{t('runAgain')}</Button>
      </div>
      {toChoose && <ReadingForm session={session} side={toChoose.side} />}
    </Notice>
  );
}

export function StaleBanner({ session }: { session: EditorSession }) {
  return (
    <div class="row banner" role="alert">
      <Icon name="warning" />
      {t('stale')}
      <Button primary onPress={() => void session.runner.refresh(true)}>
        {t('runAgain')}
      </Button>
    </div>
  );
}
