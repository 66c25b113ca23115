import { resolveKey, type KeyedTables } from '../../src/join/columns/columns';
import type { Join } from '../../src/join/description';
import { SIDES } from '../../src/join/sides';
import { checkForHadoop, reducersForSize, unsplitFile } from '../../src/join/hadoop';
import type { Preview } from '../../src/join/inputs/preview';
import { problemOf, type Problem } from '../../src/join/problem';
import { STRATEGIES, strategyOf } from '../../src/join/strategies/strategies';
import { t, translate } from '../../src/messages';
import { ColumnChooser } from '../controls/ColumnChooser';
import { RemedyButton } from '../controls/Remedies';
import { Button, Dropdown, TextField } from '../controls/toolkit';
import type { HadoopState } from '../state/hadoop';
import type { EditorSession } from '../state/session';
import { TAGS } from '../timeline/cast';
import { HadoopTrip } from './HadoopTrip';

const REDUCERS = [1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 1000];

interface Props {
  session: EditorSession;
  hadoop: HadoopState;
  preview: Preview;
}

export function HadoopTab(props: Props) {
  return (
    <div class="hadoop-tab">
      <JobSettings {...props} />
      <HadoopTrip session={props.session} trip={props.hadoop.trip.value} />
    </div>
  );
}

function refusalOf(join: Join): Problem | undefined {
  try {
    checkForHadoop(join);
    return undefined;
  } catch (error) {
    return problemOf(error);
  }
}

function JobSettings({ session, hadoop, preview: { tables } }: Props) {
  const join = session.join.value;
  const keyed: KeyedTables = { tables, keyColumns: resolveKey(tables, join.on) };
  const refusal = refusalOf(session.draft.whole.value);
  return (
    <section class="card job" aria-label={t('jobSettings')}>
      <ul>
        {SIDES.map((side) => {
          const { name, bytes, isInPlace, joined } = tables[side];
          const unsplit = unsplitFile(side, tables[side]);
          return (
            <li key={side}>
              <span class={`side-tag ${side}`}>{TAGS[side]}</span>
              <strong class="truncated" title={join[side].path}>
                {name}
              </strong>
              <span class="muted">
                {joined
                  ? t('keptBetweenSteps')
                  : t('inputRoute', { route: isInPlace ? 'inPlace' : 'staged', megabytes: bytes / 1e6 })}
              </span>
              {unsplit && (
                <div class="advice">
                  <p>{translate(unsplit.message)}</p>
                  <RemedyButton session={session} remedy={unsplit.remedy!} />
                </div>
              )}
            </li>
          );
        })}
      </ul>
      <div class="form">
        <span>{t('jobStrategy')}</span>
        <Dropdown
          label={t('jobStrategy')}
          value={strategyOf(join)}
          options={STRATEGIES.map((strategy) => [strategy, t('strategyName', { strategy })])}
          onChange={(strategy) => session.edit({ strategy })}
        />
        {strategyOf(join) !== 'map-side' && <ReducerChoice hadoop={hadoop} tables={tables} />}
        <span>{t('resultGoes')}</span>
        <Dropdown
          label={t('resultGoes')}
          value={hadoop.staysInHdfs.value}
          options={[
            [false, t('resultToFile')],
            [true, t('resultToHdfs')],
          ]}
          onChange={(stays) => (hadoop.staysInHdfs.value = stays)}
        />
        {hadoop.staysInHdfs.value && (
          <>
            <span>{t('hdfsFolder')}</span>
            <TextField
              label={t('hdfsFolder')}
              value={hadoop.folder.value}
              onChange={(text) => (hadoop.folder.value = text)}
            />
          </>
        )}
        <div class="columns">
          <ColumnChooser session={session} keyed={keyed} options={join} />
        </div>
      </div>
      {refusal && <p role="alert">{translate(refusal.message)}</p>}
      <div class="row">
        {hadoop.isBusy.value ? (
          <Button key="cancel" disabled={hadoop.trip.value.kind === 'stopping'} onPress={() => hadoop.cancel()}>
            {t('cancel')}
          </Button>
        ) : (
          <Button key="run" primary disabled={!!refusal} onPress={() => void hadoop.run()}>
            {t('runOnHadoop')}
          </Button>
        )}
        <Button disabled={hadoop.isBusy.value || !!refusal} onPress={() => void hadoop.export()}>
          {t('exportJob')}
        </Button>
      </div>
    </section>
  );
}

function ReducerChoice({ hadoop, tables }: { hadoop: HadoopState; tables: Preview['tables'] }) {
  const reducers = [...new Set([...REDUCERS, hadoop.reducers.value || 1])].sort((a, b) => a - b);
  return (
    <>
      <span>{t('reducers')}</span>
      <Dropdown
        label={t('reducers')}
        value={hadoop.reducers.value}
        options={[
          [0, t('reducersBySize', { count: reducersForSize(tables) })],
          ...reducers.map((n): [number, string] => [n, String(n)]),
        ]}
        onChange={(count) => (hadoop.choice.value = count)}
      />
    </>
  );
}
