import { shownName } from '../../src/join/inputs/address';
import { isChain } from '../../src/join/chain';
import { inputsOf, type Join } from '../../src/join/description';
import type { Counter, HadoopProgress, StepOutcome } from '../../src/join/hadoop';
import { t, translate, type Message } from '../../src/messages';
import { Icon, type IconName } from '../controls/Icon';
import { MendButton } from '../controls/Remedies';
import type { Trip } from '../state/hadoop';
import type { EditorSession } from '../state/session';

const STEPS = ['staging', 'counting', 'map', 'reduce', 'fetching'] as const;
/** The groups of counters that go first, the most telling last. */
const TELLING = ['Map-Reduce Framework', 'Cogroup'];

/** How a run on Hadoop is going, or how it ended. */
export function HadoopTrip({ session, trip }: { session: EditorSession; trip: Trip }) {
  if (trip.kind === 'idle') return <p class="trip muted">{t('hadoopIdle')}</p>;
  const { progress } = trip;
  const [icon, headline] = headlineOf(trip);
  // In a chain, the counters are those of the step on show.
  const outcome = trip.kind === 'done' ? trip.progress.steps[session.draft.step.value] : undefined;
  return (
    <div class="trip">
      <p class="headline" role={trip.kind === 'failed' ? 'alert' : 'status'}>
        <Icon name={icon} />
        <span>{headline}</span>
      </p>
      {trip.kind === 'failed' && <MendButton session={session} problem={trip.problem} />}
      {trip.kind === 'done' &&
        trip.progress.steps.map((step, n) => <StepNews key={n} step={step} index={n} join={trip.join} />)}
      {(trip.kind === 'running' || progress.phase !== 'starting') && <Steps progress={progress} />}
      <Counters counters={(outcome ?? progress).counters} />
    </div>
  );
}

/** What ran, and what the user should know of it. */
function StepNews({ step: { ran, findings }, index, join }: { step: StepOutcome; index: number; join: Join }) {
  const warnings = findings.filter(({ severity }) => severity === 'warning');
  return (
    <>
      <p>{ofStep(join, index, ran)}</p>
      {warnings.map(({ message }, n) => (
        <p key={n} class="headline">
          <Icon name="warning" />
          <span>{translate(message)}</span>
        </p>
      ))}
    </>
  );
}

function ofStep(join: Join, index: number, message: Message): string {
  const text = translate(message);
  return isChain(join) ? t('inStep', { step: index + 1, input: shownName(inputsOf(join)[index + 1]!), text }) : text;
}

function headlineOf(trip: Exclude<Trip, { kind: 'idle' }>): [IconName, string] {
  const { waitingFor, step } = trip.progress;
  switch (trip.kind) {
    case 'running': {
      const text = waitingFor ? t('waitingForServer', { server: waitingFor }) : t('hadoopPhase', trip.progress);
      const isInStep = step && trip.progress.phase !== 'fetching';
      return ['play', isInStep ? t('hadoopInStep', { step: step.index + 1, steps: step.count, text }) : text];
    }
    case 'stopping':
      return ['close', t('hadoopStopping')];
    case 'cancelled':
      return ['close', t('hadoopCancelled')];
    case 'failed': {
      const { message, step: at } = trip.problem;
      const text = translate(message);
      return ['error', at ? t('inStep', { step: at.index + 1, input: at.input, text }) : text];
    }
    case 'done': {
      const { type } = trip.join;
      return ['pass', t('hadoopDone', { type, folder: trip.folder, count: trip.progress.steps.at(-1)!.rows[type] })];
    }
  }
}

function Steps({ progress: { done, application, trackingUrl } }: { progress: HadoopProgress }) {
  return (
    <dl class="steps">
      {STEPS.filter((step) => done[step] !== undefined).map((step) => (
        <div key={step}>
          <dt>{t('hadoopStep', { step })}</dt>
          <dd>
            <progress aria-label={t('hadoopStep', { step })} value={done[step]} />
            {Math.floor(100 * done[step]!)}%
          </dd>
        </div>
      ))}
      {application && (
        <div>
          <dt>{t('application')}</dt>
          <dd>
            <code>{application}</code>
            {/^https?:\/\//.test(trackingUrl ?? '') && <a href={trackingUrl}>{t('trackApplication')}</a>}
          </dd>
        </div>
      )}
    </dl>
  );
}

function Counters({ counters }: { counters: Counter[] }) {
  const groups = [...new Set(counters.map(({ group }) => group))].sort(
    (a, b) => TELLING.indexOf(b) - TELLING.indexOf(a),
  );
  return (
    <div class="counter-groups">
      {groups.map((group) => (
        <table key={group} class="account">
          <caption>{group}</caption>
          <tbody>
            {counters
              .filter((counter) => counter.group === group)
              .map(({ name, value }) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{t('number', { count: value })}</td>
                </tr>
              ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
