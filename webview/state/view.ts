import { signal, type ReadonlySignal, type Signal } from '@preact/signals';
import type { Key } from '../../src/join/keys/keys';
import type { GroupQuery, RowView } from '../../src/join/run/run';
import type { Place } from '../timeline/story';
import type { ListPlace } from './lists';
import type { Pane } from './panes';

export type Tab = 'flow' | 'groups' | 'compare' | 'result' | 'findings' | 'strategies' | 'hadoop' | 'lab';

/** Where the user is in the panel. It is stored, to survive a reload. */
export interface ViewState {
  tab: Tab;
  /** Flow's picture. Until the user chooses, it suits the size of the join. */
  picture: 'whole' | 'records' | undefined;
  place: Place;
  /** The group last picked, which is put on stage beside the showcase. */
  picked: Key | undefined;
  groupQuery: GroupQuery;
  code: 'pseudocode' | 'java' | 'sql';
  rowFilter: RowView;
  groupListPlace: ListPlace | undefined;
  resultPlace: ListPlace | undefined;
  /** The panes that the user has folded away. */
  folded: Pane[];
  speed: number;
  predict: boolean;
  /** A lab has been started on this join. */
  hasLab: boolean;
}

export type View = { [Field in keyof ViewState]: Signal<ViewState[Field]> };

const INITIAL: ViewState = {
  tab: 'flow',
  picture: undefined,
  place: { beat: 'start' },
  picked: undefined,
  groupQuery: { search: '', order: 'reducer' },
  code: 'pseudocode',
  rowFilter: {},
  groupListPlace: undefined,
  resultPlace: undefined,
  folded: [],
  speed: 1,
  predict: false,
  hasLab: false,
};

export function createView(stored?: Partial<ViewState>): View {
  return Object.fromEntries(
    Object.entries({ ...INITIAL, ...stored }).map(([field, value]) => [field, signal(value)]),
  ) as View;
}

/** Another step of a chain has other keys and columns. The first value is the one that a stored view belongs to. */
export function forgetPlaceOnChange(view: View, step: ReadonlySignal<number | undefined>): void {
  let last: number | undefined;
  step.subscribe((current) => {
    if (last !== undefined && current !== undefined) {
      view.place.value = INITIAL.place;
      view.picked.value = INITIAL.picked;
      view.groupQuery.value = INITIAL.groupQuery;
      view.rowFilter.value = INITIAL.rowFilter;
    }
    last = current;
  });
}

export function viewState(view: View): Partial<ViewState> {
  return Object.fromEntries(Object.entries(view).map(([field, { value }]) => [field, value]));
}
