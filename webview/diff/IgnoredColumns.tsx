import { findColumn, resolveKey } from '../../src/join/columns/columns';
import { sharedColumns } from '../../src/join/diff/sharedColumns';
import type { Preview } from '../../src/join/inputs/preview';
import { SIDES } from '../../src/join/sides';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import { Popover } from '../controls/Popover';
import { Button, Checkbox } from '../controls/toolkit';
import type { EditorSession } from '../state/session';

/** Chooses the columns in which a difference is no change. */
export function IgnoredColumns({ session }: { session: EditorSession }) {
  const preview = session.runner.keyedPreview();
  const count = session.join.value.diff?.ignore?.length ?? 0;
  return (
    <Popover
      label={t('diffIgnore')}
      trigger={(toggle) => (
        <Button disabled={!preview} onPress={toggle}>
          {count > 0 ? t('diffIgnoring', { count }) : t('diffIgnore')}
        </Button>
      )}
    >
      {() => preview && <Choices session={session} tables={preview.tables} />}
    </Popover>
  );
}

function Choices({ session, tables }: { session: EditorSession; tables: Preview['tables'] }) {
  const { on, diff: { ignore = [] } = {} } = session.join.value;
  const shared = sharedColumns({ tables, keyColumns: resolveKey(tables, on) }).filter(({ role }) => role !== 'key');
  const choices = shared.map((column) => ({
    name: column.name,
    refs: ignore.filter((ref) => {
      const side = SIDES.find((each) => findColumn(tables[each].columns, ref) !== undefined);
      return side && findColumn(tables[side].columns, ref) === column[side];
    }),
  }));
  // A column that has since gone from the files stops the diff, so it must be possible to take it back.
  const others = ignore.filter((ref) => !choices.some(({ refs }) => refs.includes(ref)));
  const set = (refs: string[]): void => session.edit({ diff: { ignore: refs.length > 0 ? refs : undefined } });
  return (
    <div class="ignored-columns">
      <p class="muted">{t('diffIgnoreDetail')}</p>
      {[...choices, ...others.map((name) => ({ name, refs: [name] }))].map(({ name, refs }) => (
        <Checkbox
          key={name}
          label={shorten(name)}
          value={refs.length > 0}
          onChange={(isIgnored) => set(isIgnored ? [...ignore, name] : ignore.filter((ref) => !refs.includes(ref)))}
        />
      ))}
    </div>
  );
}
