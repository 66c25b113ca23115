import { batch, computed, type ReadonlySignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { resultColumns, type ResultColumn } from '../../src/join/columns';
import { resultOptionsOf, type Join, type ResultOptions } from '../../src/join/description';
import type { JoinType } from '../../src/join/joinTypes';
import type { Key } from '../../src/join/keys';
import { problemOf, wasCancelled, type Problem } from '../../src/join/problem';
import { RECORDS_PER_SIDE, type Run, type RunSummary } from '../../src/join/run';
import type { Cast } from '../timeline/cast';
import { compareStory } from '../timeline/compareStory';
import { joinStory } from '../timeline/joinStory';
import type { Beat, Story } from '../timeline/story';
import { Player, type Direction } from './player';
import { resource, stable, type Resource } from './resource';
import { EditorSession, type Session } from './session';
import type { Tab, View } from './view';

/** A run, with the join that it was made for. */
export interface Shown {
  summary: RunSummary;
  join: Join;
  options: ResultOptions;
  columns: ResultColumn[];
}

/** Everything that the views read and do. */
export class Panel {
  /** Absent in an exported page, where the join cannot be changed. */
  readonly editing?: EditorSession;
  readonly story: ReadonlySignal<Story | undefined>;
  readonly player: Player;
  private readonly cast: Resource<Cast>;
  private lastShown?: Shown;

  /** While a small join runs again, the last one stays on screen as it was. */
  private readonly outcome = computed((): { shown?: Shown; problem?: Problem } => {
    const { summary, join, status } = this.session;
    if (!summary.value) return { problem: status.value.kind === 'failed' ? status.value.problem : undefined };
    if (status.value.kind !== 'ready') return { shown: this.lastShown };
    const options = resultOptionsOf(join.value);
    try {
      this.lastShown = {
        summary: summary.value,
        join: join.value,
        options,
        columns: resultColumns(summary.value, options),
      };
      return { shown: this.lastShown };
    } catch (error) {
      return { problem: problemOf(error) };
    }
  });
  readonly shown = computed(() => this.outcome.value.shown);
  readonly problem = computed(() => this.outcome.value.problem);

  constructor(
    readonly run: Run,
    readonly session: Session,
    readonly view: View,
    reducedMotion: () => boolean,
  ) {
    if (session instanceof EditorSession) this.editing = session;
    const wanted = stable(() => this.wantedOnStage());
    const request = computed(() => this.shown.value && wanted.value && { shown: this.shown.value, ...wanted.value });
    this.cast = resource(request, (each) => this.loadCast(each), this.report);
    this.story = computed(() => {
      const cast = this.cast.value.value;
      if (!cast?.groups.length || !this.shown.value) return undefined;
      return cast.isComparison ? compareStory(cast) : joinStory(cast);
    });
    const { pending, settled } = this.cast;
    this.player = new Player(
      { story: this.story, place: view.place, speed: view.speed, pending, settled, turnTo: this.turnTo },
      reducedMotion,
    );
  }

  readonly report = (error: unknown): void => {
    if (!wasCancelled(error)) this.editing?.fail(problemOf(error));
  };

  setType(type: JoinType): void {
    this.session.join.value = { ...this.session.join.value, type };
  }

  openTab(tab: Tab): void {
    const { place, picked } = this.view;
    batch(() => {
      this.player.pause();
      if (place.value.key !== undefined) picked.value = place.value.key;
      this.view.tab.value = tab;
      // The grid has little to show until a reducer has split its list.
      const key = picked.value ?? this.shown.value?.summary.showcase[0];
      if (tab === 'groups' && place.value.key === undefined && key !== undefined) this.showGroup(key, 'split');
    });
  }

  /** Puts a group on stage. The place `end` within a group is its last step. */
  showGroup(key: Key, beat: Beat = 'end', tab = this.view.tab.value): void {
    batch(() => {
      this.view.picked.value = key;
      this.view.tab.value = tab;
      this.player.jumpTo({ beat, key });
    });
  }

  private wantedOnStage(): { keys: Key[]; scope: Cast['scope']; isComparison: boolean } | undefined {
    const summary = this.shown.value?.summary;
    if (!summary) return undefined;
    const { tab, picked, groupQuery } = this.view;
    const { kind, search, order } = groupQuery.value;
    const listsShowcase = summary.whole && (tab.value === 'compare' || (!kind && !search && order === 'reducer'));
    const isComparison = tab.value === 'compare';
    const extra = picked.value === undefined ? [] : [picked.value];
    if (tab.value === 'flow' || listsShowcase)
      return { keys: [...new Set([...summary.showcase, ...extra])], scope: 'showcase', isComparison };
    return { keys: extra, scope: 'single', isComparison };
  }

  private async loadCast({
    shown,
    keys,
    scope,
    isComparison,
  }: {
    shown: Shown;
    keys: Key[];
    scope: Cast['scope'];
    isComparison: boolean;
  }) {
    const { summary } = shown;
    const options: ResultOptions = isComparison ? { ...shown.options, type: 'full' } : shown.options;
    const load = (wanted: Key[]) =>
      this.run.groupDetails(wanted, options, RECORDS_PER_SIDE[summary.whole ? 'whole' : scope]);
    const found = await load(keys);
    // No group has been picked yet, or the one that was has gone.
    const groups = found.length > 0 ? found : await load(summary.showcase.slice(0, 1));
    return { summary, options, columns: resultColumns(summary, options), groups, scope, isComparison };
  }

  private readonly turnTo = async (key: Key, direction: Direction): Promise<boolean> => {
    const query = this.view.groupQuery.value;
    try {
      const position = await this.run.positionOf(query, key);
      // From a group that is not in the list, either way leads to the list's first.
      const offset = position < 0 ? 0 : position + direction;
      const [next] = offset < 0 ? [] : (await this.run.groups(query, { offset, limit: 1 })).items;
      if (!next) return false;
      batch(() => {
        this.view.picked.value = next.key;
        this.view.place.value = { beat: direction > 0 ? 'receive' : 'end', key: next.key };
      });
      return true;
    } catch (error) {
      this.report(error);
      return false;
    }
  };
}

export const PanelContext = createContext<Panel | undefined>(undefined);
export const usePanel = (): Panel => useContext(PanelContext)!;
