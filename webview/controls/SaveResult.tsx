import { useEffect, useState } from 'preact/hooks';
import { isFiltered } from '../../src/join/run/rowView';
import type { RowView } from '../../src/join/run/run';
import { strategyOf } from '../../src/join/strategies/strategies';
import { t } from '../../src/messages';
import type { EditorApi } from '../../src/protocol';
import { viewInForce } from '../state/lists';
import { usePanel, type Shown } from '../state/panel';
import { Popover } from './Popover';
import { Button } from './toolkit';

export const describeSort = ({ column, descending }: NonNullable<RowView['sort']>): string =>
  t(descending ? 'sortedDown' : 'sortedUp', { column });

/** The Result tab always lists the rows of the reduce-side run. */
export const savesInTaskOrder = ({ options }: Shown): boolean =>
  options.order === 'key' && strategyOf(options) !== 'reduce-side';

/** Saves the whole result. While the Result tab shows other rows or another order, it asks which is meant. */
export function SaveResult({ editor, savable }: { editor: EditorApi; savable?: Shown }) {
  const { view } = usePanel();
  const filter = savable && view.tab.value === 'result' ? viewInForce(view.rowFilter.value, savable) : {};
  const button = (onPress: () => void) => (
    <Button primary disabled={!savable} onPress={onPress}>
      {t('saveResult')}
    </Button>
  );
  if (!savable || (!isFiltered(filter) && !filter.sort))
    return button(() => void editor.saveRows({ result: savable!.options }));
  return (
    <Popover label={t('saveResult')} trigger={button}>
      {(close) => (
        <div class="menu" onClick={close}>
          <SaveChoices editor={editor} shown={savable} filter={filter} />
        </div>
      )}
    </Popover>
  );
}

function SaveChoices({ editor, shown, filter }: { editor: EditorApi; shown: Shown; filter: RowView }) {
  const { run } = usePanel();
  const { options, summary } = shown;
  const query = { ...options, ...filter };
  const [count, setCount] = useState<number | 'counting' | 'refused'>('counting');
  useEffect(() => {
    // The tab under this menu says why.
    run.rows(query, { offset: 0, limit: 0 }).then(
      ({ total }) => setCount(total),
      () => setCount('refused'),
    );
  }, []);
  const order = t(options.order === 'key' ? 'keyOrder' : 'leftOrder');
  return (
    <>
      {count === 'counting' && <button disabled>{t('siftingRows')}</button>}
      {typeof count === 'number' && (
        <button onClick={() => void editor.saveRows({ shown: query })}>
          {t('saveShownRows', { count })}
          <span class="muted">{filter.sort ? describeSort(filter.sort) : order}</span>
        </button>
      )}
      <button onClick={() => void editor.saveRows({ result: options })}>
        {t('saveAllRows', { count: summary.rows[options.type] })}
        <span class="muted">{savesInTaskOrder(shown) ? t('taskOrder') : order}</span>
      </button>
    </>
  );
}
