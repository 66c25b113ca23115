import { resolveKey } from '../../src/join/columns/columns';
import { EXPECTATIONS, uniqueSides, type Expectation } from '../../src/join/description';
import { sharedColumns } from '../../src/join/diff/sharedColumns';
import { rulesByType, type RuleByType } from '../../src/join/keys/keying';
import { accepted } from '../../src/join/keys/keyPairs';
import { isDateRule, MATCH_RULES, withRule, type MatchRule } from '../../src/join/keys/matching';
import { inputsAsNamed, sideNames } from '../../src/join/sideNames';
import { t } from '../../src/messages';
import type { EditorSession } from '../state/session';
import { Popover } from './Popover';
import { Checkbox, Dropdown, IconButton, TextField } from './toolkit';

const unlessEmpty = <T,>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

function unaskedRules(session: EditorSession): RuleByType[] {
  const { on, match, diff } = session.join.value;
  const tables = session.runner.keyedPreview()?.tables;
  if (!tables) return [];
  const keyed = { tables, keyColumns: resolveKey(tables, on) };
  return rulesByType({ ...keyed, shared: diff && sharedColumns(keyed) }, match);
}

export function MatchOptions({ session }: { session: EditorSession }) {
  const { match, nulls, pairs, expect } = session.join.value;
  const count =
    (match?.length ?? 0) +
    unaskedRules(session).length +
    (nulls?.length ?? 0) +
    (expect ? 1 : 0) +
    (accepted(pairs).length > 0 ? 1 : 0);
  return (
    <Popover
      label={t('matching')}
      trigger={(toggle) => (
        <>
          <IconButton icon="settings" label={t('matching')} onPress={toggle} />
          {count > 0 && (
            <span class="badge" title={t('rulesInForce', { count })}>
              {count}
            </span>
          )}
        </>
      )}
    >
      {() => <MatchForm session={session} />}
    </Popover>
  );
}

function MatchForm({ session }: { session: EditorSession }) {
  const { match = [], nulls = [], pairs, expect, diff } = session.join.value;
  const files = sideNames(inputsAsNamed(session.join.value));
  const setRules = (rules: MatchRule[]): void => session.edit({ match: unlessEmpty(rules) });
  return (
    <div class="form match-form">
      {unaskedRules(session).map((implied, n) => (
        <p class="muted" key={n}>
          {t('ruleByType', implied)}
        </p>
      ))}
      {accepted(pairs).length > 0 && <p class="muted">{t('pairsInForce', { count: accepted(pairs).length })}</p>}
      {MATCH_RULES.filter((rule) => !isDateRule(rule)).map((rule) => (
        <Checkbox
          key={rule}
          label={t('matchRule', { rule })}
          value={match.includes(rule)}
          onChange={(on) => setRules(on ? withRule(match, rule) : match.filter((other) => other !== rule))}
        />
      ))}
      <span>{t('dates')}</span>
      <Dropdown<MatchRule | undefined>
        label={t('dates')}
        value={match.find(isDateRule)}
        options={[
          [undefined, t('datesAsText')],
          ...MATCH_RULES.filter(isDateRule).map((rule): [MatchRule, string] => [rule, t('matchRule', { rule })]),
        ]}
        onChange={(rule) => setRules(rule ? withRule(match, rule) : match.filter((other) => !isDateRule(other)))}
      />
      {match.includes('time') && match.some(isDateRule) && <p class="muted">{t('orderOnly')}</p>}
      <span>{t('nullWords')}</span>
      <TextField
        onCommitOnly
        label={t('nullWords')}
        placeholder="null, N/A"
        value={nulls.join(', ')}
        onChange={(text) =>
          session.edit({
            nulls: unlessEmpty(
              text
                .split(/[,，]/)
                .map((word) => word.trim())
                .filter(Boolean),
            ),
          })
        }
      />
      {!diff && (
        <>
          <span>{t('expect')}</span>
          <Dropdown<Expectation | undefined>
            label={t('expect')}
            value={expect}
            options={[
              [undefined, t('expectAnything')],
              ...EXPECTATIONS.map((each): [Expectation, string] => [
                each,
                t('expectUnique', { files: uniqueSides(each).map((side) => files[side]) }),
              ]),
            ]}
            onChange={(value) => session.edit({ expect: value })}
          />
        </>
      )}
    </div>
  );
}
