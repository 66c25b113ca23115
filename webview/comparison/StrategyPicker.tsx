import { saltCount, STRATEGIES, strategyOf } from '../../src/join/strategies/strategies';
import { t } from '../../src/messages';
import { Dropdown } from '../controls/toolkit';
import type { EditorSession } from '../state/session';

const SPLITS = [1, 2, 3, 4, 6, 8, 16];
const BITS = [8, 16, 32, 64, 256, 1024, 2 ** 14, 2 ** 17, 2 ** 20, 2 ** 24];
const SALTS = [1, 2, 3, 4, 6, 8, 12];

/** The four radios, and the settings that go with them. Without `showsAll`, only those of the chosen strategy. */
export function StrategyPicker({ session, showsAll }: { session: EditorSession; showsAll?: boolean }) {
  const join = session.join.value;
  const chosen = strategyOf(join);
  const salts = SALTS.filter((salt) => saltCount(join.reducers, salt) < join.reducers);
  return (
    <div class="row strategy-picker">
      <div class="types" role="radiogroup" aria-label={t('strategy')}>
        {STRATEGIES.map((strategy) => (
          <label key={strategy} title={t('strategyMeaning', { strategy })}>
            <input
              type="radio"
              name="strategy"
              checked={strategy === chosen}
              onChange={() => session.edit({ strategy })}
            />
            <strong>{t('strategyName', { strategy })}</strong>
          </label>
        ))}
      </div>
      <Setting session={session} field="mappers" label={t('splitsPerFile')} usual={t('bySize')} choices={SPLITS} />
      {(showsAll ?? chosen === 'bloom') && (
        <Setting session={session} field="bloomBits" label={t('filterBits')} usual={t('bySize')} choices={BITS} />
      )}
      {(showsAll ?? chosen === 'salted') && (
        <Setting session={session} field="salt" label={t('saltOver')} usual={t('allReducers')} choices={salts} />
      )}
    </div>
  );
}

interface SettingProps {
  session: EditorSession;
  field: 'mappers' | 'bloomBits' | 'salt';
  label: string;
  /** What it is when left out. */
  usual: string;
  choices: number[];
}

function Setting({ session, field, label, usual, choices }: SettingProps) {
  const value = session.join.value[field];
  const counts = [...new Set([...choices, value ?? []].flat())].sort((a, b) => a - b);
  return (
    <span class="row">
      <span class="muted" aria-hidden="true">
        {label}
      </span>
      <Dropdown<number | undefined>
        label={label}
        value={value}
        options={[[undefined, usual], ...counts.map((count): [number, string] => [count, t('number', { count })])]}
        onChange={(count) => session.edit({ [field]: count })}
      />
    </span>
  );
}
