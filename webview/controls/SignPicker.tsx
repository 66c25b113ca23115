import { hasSign, SIGNS, SYMBOLS, type Sign } from '../../src/join/keys/comparisons';
import type { KeyPart } from '../../src/join/description';
import { t } from '../../src/messages';
import type { EditorSession } from '../state/session';
import { Popover } from './Popover';
import { Checkbox } from './toolkit';

/** Only a key with one sign can keep the closest partner, and another sign ends that. */
function withSign(on: KeyPart[], n: number, sign?: Sign): KeyPart[] {
  const { left, right, closest } = on[n]!;
  const parts = on.with(n, sign ? { left, right, sign, ...(closest && { closest }) } : { left, right });
  return parts.filter(hasSign).length > 1 ? parts.map(({ closest: _closest, ...part }) => part) : parts;
}

/** The sign between a part's two columns. It looks like a plain “=” until it is asked for more. */
export function SignPicker({ session, part: n }: { session: EditorSession; part: number }) {
  const { on } = session.join.value;
  const { left, right, sign, closest = false } = on[n]!;
  const label = t('signOfPart', { part: n + 1 });
  const symbolOf = (each?: Sign): string => (each ? SYMBOLS[each] : '=');
  const setClosest = (isOn: boolean): void =>
    session.edit({ on: on.with(n, { left, right, sign, ...(isOn && { closest: true }) }) });
  return (
    <Popover
      label={label}
      trigger={(toggle) => (
        <button class="sign" title={label} onClick={toggle}>
          <span class="visually-hidden">{label}</span> {symbolOf(sign)}
          {closest && <span class="muted">{t('closest')}</span>}
        </button>
      )}
    >
      {() => (
        <div class="menu signs">
          {[undefined, ...SIGNS].map((each) => (
            <button key={each} aria-current={each === sign} onClick={() => session.edit({ on: withSign(on, n, each) })}>
              <strong>{symbolOf(each)}</strong> {t('signMeaning', { sign: each, left, right })}
            </button>
          ))}
          <p class="muted">{t('signsCompare')}</p>
          <Checkbox
            label={t('closestOnly')}
            value={closest}
            disabled={!sign || on.filter(hasSign).length > 1}
            onChange={setClosest}
          />
        </div>
      )}
    </Popover>
  );
}
