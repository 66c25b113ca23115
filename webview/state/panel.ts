import { batch, computed, effect, signal, type ReadonlySignal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { readsHdfs } from '../../src/join/inputs/address';
import { stepsOf } from '../../src/join/chain';
import { fanOut } from '../../src/join/run/stepCounts';
import { resultColumns, type ResultColumn } from '../../src/join/columns/columns';
import { resultOptionsOf, type Join, type ResultOptions } from '../../src/join/description';
import type { JoinType } from '../../src/join/joinTypes';
import type { Key } from '../../src/join/keys/keys';
import { problemOf, wasCancelled, type Problem } from '../../src/join/problem';
import type { GroupQuery, Run, RunSummary } from '../../src/join/run/run';
import { notesOfStep } from '../../src/join/saved/notes';
import type { EditorApi } from '../../src/protocol';
import { Comparison } from '../comparison/state';
import { LabState, orLab, type LabHost } from '../lab/state';
import { WholeDataState } from '../overview/state';
import { placeOf, type Beat, type Place, type Story } from '../timeline/story';
import { casting, type Obstacle } from './casting';
import { HadoopState } from './hadoop';
import { Panes } from './panes';
import { PageSession } from './pageSession';
import { Player } from './player';
import { Quiz } from './quiz';
import { Scrolling } from './scrolling';
import { EditorSession, type Session } from './session';
import { Steps, type Chain } from './steps';
import { forgetPlaceOnChange, type Tab, type View } from './view';

/** A run, with the join that it was made for. */
export interface Shown {
  summary: RunSummary;
  join: Join;
  options: ResultOptions;
  columns: ResultColumn[];
}

/** What the page around the panel does for it, be that VS Code or a browser. */
export interface Host extends Pick<EditorApi, 'copyText' | 'saveImage' | 'present'> {
  prefersReducedMotion: () => boolean;
  lab?: LabHost;
}

const ANIMATED_TABS: Tab[] = ['flow', 'groups', 'compare'];
const EVERY_GROUP: GroupQuery = { search: '', order: 'reducer' };

/** A step of a chain has its own notes, and one more thing to be warned of. */
function asStep(summary: RunSummary, join: Join): Pick<Shown, 'summary' | 'join'> {
  return {
    summary: { ...summary, findings: [...fanOut(summary, join.type, summary.tables.right.name), ...summary.findings] },
    join: { ...join, notes: notesOfStep(join, stepsOf(join).length) },
  };
}

/** Everything that the views read and do. */
export class Panel {
  /** Absent in an exported page, where the join cannot be changed. */
  readonly editing?: EditorSession;
  readonly hadoop?: HadoopState;
  readonly steps?: Chain;
  readonly comparison?: Comparison;
  readonly lab?: LabState;
  readonly story: ReadonlySignal<Story | undefined>;
  readonly obstacle: ReadonlySignal<Obstacle | undefined>;
  readonly player: Player;
  readonly quiz: Quiz;
  readonly scrolling: Scrolling;
  readonly panes: Panes;
  readonly wholeData: WholeDataState;
  /** The list of groups has been narrowed to none, so there is none to show. */
  readonly noGroupFits = signal(false);
  readonly presenting = signal(false);
  readonly isAnimated = computed(
    () =>
      this.story.value !== undefined &&
      [...ANIMATED_TABS, 'lab'].includes(this.view.tab.value) &&
      !this.obstacle.value &&
      !this.noGroupFits.value &&
      !this.wholeData.isOpen.value,
  );
  readonly hasCode = computed(() => this.isAnimated.value && ['flow', 'groups'].includes(this.view.tab.value));
  readonly isForHadoop = computed(() => readsHdfs(this.session.join.value));
  readonly tabs = computed((): Tab[] => {
    if (this.isForHadoop.value) return ['hadoop'];
    // The other tabs show every answer.
    if (this.quiz.isOn.value) return ['flow', 'groups'];
    const animated: Tab[] = this.view.hasLab.value ? ['lab', ...ANIMATED_TABS] : ANIMATED_TABS;
    // A class on strategies needs their costs too.
    const teachesStrategies = this.comparison && this.session.join.value.strategy;
    if (this.presenting.value) return teachesStrategies ? [...animated, 'strategies'] : animated;
    if (!this.hadoop) return [...animated, 'result'];
    // Most users have no cluster, so its tab waits to be asked for.
    const wantsHadoop = this.view.tab.value === 'hadoop' || this.hadoop.trip.value.kind !== 'idle';
    return [...animated, 'result', 'findings', 'strategies', ...(wantsHadoop ? (['hadoop'] as const) : [])];
  });
  private lastShown?: Shown;
  /** Opening Groups may move the place. It goes back if the user leaves without moving on. */
  private detour?: { from: Place; to: Place };

  /** While a small join runs again, the last one stays on screen as it was. */
  private readonly outcome = computed((): { shown?: Shown; problem?: Problem } => {
    const { summary, join, status } = this.session;
    if (!summary.value) return { problem: status.value.kind === 'failed' ? status.value.problem : undefined };
    if (status.value.kind !== 'ready') return { shown: this.lastShown };
    const options = resultOptionsOf(join.value);
    try {
      this.lastShown = {
        ...(this.editing?.draft.isChain.value
          ? asStep(summary.value, join.value)
          : { summary: summary.value, join: join.value }),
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
    readonly host: Host,
  ) {
    if (session instanceof EditorSession) {
      this.editing = session;
      this.hadoop = new HadoopState(session);
      this.steps = new Steps(session);
      this.comparison = new Comparison(
        run,
        session,
        computed(() => view.tab.value === 'strategies'),
      );
    } else if (session instanceof PageSession) this.steps = session;
    if (this.steps) forgetPlaceOnChange(view, this.steps.index);
    effect(() => void (this.isForHadoop.value && (view.tab.value = 'hadoop')));
    this.quiz = new Quiz(
      view.predict,
      computed(() => session.join.value.type),
    );
    this.wholeData = new WholeDataState(run, this.shown, view, this.report);
    this.panes = new Panes(view.folded, this.presenting, view.predict);
    // A search or a filter counts only while it can be seen.
    const listQuery = computed(() =>
      view.tab.value === 'groups' && this.panes.isOpen('list') ? view.groupQuery.value : EVERY_GROUP,
    );
    this.scrolling = new Scrolling(view.place);
    const paging = { isPossible: this.editing !== undefined, scrolled: this.scrolling.scrolled };
    this.lab = host.lab && new LabState(host.lab, this.shown, view);
    const cast = orLab(
      casting(run, this.shown, { ...view, groupQuery: listQuery }, paging, this.report),
      view,
      this.lab,
    );
    this.story = cast.story;
    this.obstacle = cast.obstacle;
    this.player = new Player({
      ...cast,
      place: view.place,
      speed: view.speed,
      holds: (group) => this.quiz.awaits(group),
      release: () => this.answer(),
      prefersReducedMotion: host.prefersReducedMotion,
    });
  }

  readonly report = (error: unknown): void => {
    if (!wasCancelled(error)) this.editing?.runner.fail(problemOf(error));
  };

  setType(type: JoinType): void {
    if (this.session.join.value.diff) return;
    if (this.editing) this.editing.edit({ type });
    else this.session.join.value = { ...this.session.join.value, type };
  }

  openTab(tab: Tab): void {
    const { place, picked } = this.view;
    batch(() => {
      this.player.pause();
      if (place.value === this.detour?.to) place.value = this.detour.from;
      if (place.value.key !== undefined) picked.value = place.value.key;
      this.view.tab.value = tab;
      // The grid has little to show until a reducer has split its list.
      const key = picked.value ?? this.shown.value?.summary.showcase[0];
      if (tab !== 'groups' || place.value.key !== undefined || key === undefined) return;
      const from = place.value;
      this.showGroup(key, 'split');
      this.detour = { from, to: place.value };
    });
  }

  /** Puts a group on stage. The place `end` within a group is its last step. */
  showGroup(key: Key, beat: Beat = 'end', tab = this.view.tab.value): void {
    batch(() => {
      this.view.picked.value = key;
      this.view.tab.value = tab;
      if (tab === 'flow') this.view.picture.value = 'records';
      this.player.jumpTo({ beat, key });
    });
  }

  /** Shows a group in Groups, whatever its list was narrowed to. */
  openGroup(key: Key): void {
    batch(() => {
      this.view.groupQuery.value = { order: this.view.groupQuery.value.order, search: '' };
      this.showGroup(key, 'end', 'groups');
    });
  }

  openHadoop(): void {
    this.predict(false);
    this.openTab('hadoop');
  }

  present(on: boolean): void {
    if (this.presenting.value === on) return;
    this.changeMode(() => (this.presenting.value = on));
    void this.host.present(on);
  }

  predict(on: boolean): void {
    this.changeMode(() => {
      this.quiz.reset();
      this.view.predict.value = on;
      if (on && this.view.place.value.beat === 'end') this.player.jumpTo({ beat: 'group' });
    });
  }

  /** Takes the guess for the group at hand, or none, and plays that group. */
  answer(guess?: number): void {
    const step = this.player.step.value;
    const group = step?.group;
    if (!group) return;
    batch(() => {
      this.player.jumpTo(placeOf(step));
      this.quiz.answer(group, guess);
      this.player.play(true);
    });
  }

  private changeMode(change: () => void): void {
    batch(() => {
      change();
      if (!this.tabs.value.includes(this.view.tab.value)) this.openTab('flow');
    });
  }
}

export const PanelContext = createContext<Panel | undefined>(undefined);
export const usePanel = (): Panel => useContext(PanelContext)!;
