import { useState } from 'preact/hooks';
import { ColumnNames } from '../../src/join/columns/columnNames';
import { allColumns, resultColumns, type KeyedTables, type SourceColumn } from '../../src/join/columns/columns';
import type { ResultOptions } from '../../src/join/description';
import type { TableInfo } from '../../src/join/inputs/preview';
import { fold, wantedBy } from '../../src/join/run/search';
import { SIDES, type Both } from '../../src/join/sides';
import { RULES } from '../../src/join/joinTypes';
import { t } from '../../src/messages';
import { shorten } from '../../src/messages/format';
import type { EditorSession } from '../state/session';
import { TAGS } from '../timeline/cast';
import { Popover } from './Popover';
import { Button, Checkbox, IconButton, TextField } from './toolkit';

const SEARCHABLE_FROM = 20;
const MAX_LISTED = 120;

/** `name` is what the result calls it, and `as` what the user asked for. */
type Choice = SourceColumn & { name?: string; as?: string };

const idOf = ({ side, index }: SourceColumn): string => `${side} ${index}`;

interface Props {
  session: EditorSession;
  keyed: KeyedTables & { tables: Both<Partial<Pick<TableInfo, 'firstRows'>>> };
  options: ResultOptions;
}

export function ColumnChooser(props: Props) {
  return (
    <Popover label={t('columns')} trigger={(toggle) => <Button onPress={toggle}>{t('columns')}</Button>}>
      {() => <ColumnList {...props} />}
    </Popover>
  );
}

function ColumnList({ session, keyed, options }: Props) {
  // The choice outlasts a change of type, so it includes the right columns that semi and anti leave out.
  const chosen: Choice[] = resultColumns(keyed, {
    type: RULES[options.type].rightColumns ? options.type : 'inner',
    select: options.select,
    keepKeys: options.keepKeys,
  }).map((column, n) => ({ ...column, as: options.select?.[n]?.as }));
  const chosenIds = new Set(chosen.map(idOf));
  const others: Choice[] = SIDES.flatMap((side) => allColumns(side, keyed.tables[side])).filter(
    (column) => !chosenIds.has(idOf(column)),
  );
  const nameOf = ({ side, index }: SourceColumn): string => keyed.tables[side].columns[index]!;
  const names = keyed.tables.left.joined && new ColumnNames(keyed.tables);
  // Columns with no header can be told apart only by what they hold, and those of a chain by their inputs.
  const sampleOf = ({ side, index }: SourceColumn): string =>
    names?.label(names.named({ side, index }).origin.input) ??
    shorten(keyed.tables[side].firstRows?.find((row) => row[index])?.[index] ?? '');
  const choose = (columns: Choice[]): void =>
    session.edit({ select: columns.map((column) => ({ side: column.side, column: nameOf(column), as: column.as })) });
  const move = (from: number, to: number): void => choose(chosen.toSpliced(from, 1).toSpliced(to, 0, chosen[from]!));
  const rename = (n: number, name: string): void => {
    const as = name.trim() === '' ? undefined : name.trim();
    if (as !== chosen[n]!.as) choose(chosen.with(n, { ...chosen[n]!, as }));
  };

  const [search, setSearch] = useState('');
  const all = [...chosen, ...others].map((column, n) => ({ column, n }));
  const found = all.filter(({ column }) =>
    [nameOf(column), column.as ?? ''].some((name) => fold(name).includes(wantedBy(search))),
  );

  return (
    <div class="column-list">
      <Checkbox
        label={t('indicator')}
        value={!!options.indicator}
        onChange={(on) => session.edit({ indicator: on || undefined })}
      />
      <Checkbox
        label={t('keepKeys')}
        value={!!options.keepKeys}
        onChange={(on) => session.edit({ keepKeys: on || undefined })}
      />
      <Checkbox
        label={t('inferTypes')}
        value={!!options.inferTypes}
        onChange={(on) => session.edit({ inferTypes: on || undefined })}
      />
      <Button disabled={!options.select} onPress={() => session.edit({ select: undefined })}>
        {t('resetColumns')}
      </Button>
      <p class="muted">{t('nameInResult')}</p>
      {all.length >= SEARCHABLE_FROM && <TextField label={t('findColumn')} value={search} onChange={setSearch} />}
      {found.slice(0, MAX_LISTED).map(({ column, n }) => {
        const isChosen = n < chosen.length;
        const name = shorten(nameOf(column), 40);
        return (
          <div class="row" key={idOf(column)}>
            <span class={`side-tag ${column.side}`}>{TAGS[column.side]}</span>
            <Checkbox
              label={name}
              value={isChosen}
              disabled={isChosen && chosen.length === 1}
              onChange={(on) => choose(on ? [...chosen, column] : chosen.toSpliced(n, 1))}
            />
            <span class="column-sample truncated muted">{sampleOf(column)}</span>
            <span class="column-name">
              {isChosen && (
                <TextField
                  label={t('renameColumn', { column: name })}
                  placeholder={column.name}
                  value={column.as ?? ''}
                  onCommitOnly
                  onChange={(text) => rename(n, text)}
                />
              )}
            </span>
            <IconButton
              icon="up"
              label={t('moveUp', { column: name })}
              disabled={!isChosen || n === 0}
              onPress={() => move(n, n - 1)}
            />
            <IconButton
              icon="down"
              label={t('moveDown', { column: name })}
              disabled={n >= chosen.length - 1}
              onPress={() => move(n, n + 1)}
            />
          </div>
        );
      })}
      {found.length > MAX_LISTED && <span class="muted">{t('more', { count: found.length - MAX_LISTED })}</span>}
    </div>
  );
}
