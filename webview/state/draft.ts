import { computed, signal } from '@preact/signals';
import {
  continued,
  cutAfter,
  extended,
  isChain,
  stepsOf,
  withInputs,
  withoutStep,
  type Sequel,
} from '../../src/join/chain';
import { newJoin, swapSides, type Input, type Join } from '../../src/join/description';
import type { Side } from '../../src/join/sides';
import { hasSign } from '../../src/join/keys/comparisons';
import { pairsKept } from '../../src/join/keys/keyPairs';
import { withRule } from '../../src/join/keys/matching';
import type { KeyCandidate, Preview } from '../../src/join/inputs/preview';
import type { Remedy } from '../../src/join/remedy';
import { applyRemedy } from '../../src/join/applyRemedy';
import { followKey, hasColumns, hasKey } from './chosenColumns';
import { carriedOn } from './carriedOn';

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

type Tables = Preview['tables'];

/** The join as the user shapes it. It keeps the key, its rules and the chosen columns in step with each other. */
export class Draft {
  /** In a chain, the step on show. */
  readonly join = signal(newJoin({ path: '' }, { path: '' }));
  private readonly sequel = signal<Sequel>();
  readonly whole = computed(() => continued(this.join.value, this.sequel.value));
  readonly step = computed(() => stepsOf(this.join.value).length - 1);
  readonly isChain = computed(() => isChain(this.whole.value));
  readonly isLastStep = computed(() => this.sequel.value === undefined);
  /** The join as it was guessed, for as long as the user has not touched its key. */
  private readonly guessed = signal<Join>();
  readonly isGuessed = computed(() => this.guessed.value !== undefined);
  /** The last suggested key, with only the rules that it brought. They go when it does. */
  private suggested?: Join;
  /** The user has just changed which table is read, as by choosing another sheet. */
  private columnsMayChange = false;
  /** A table has just been added, and its columns are not yet among the chosen. */
  private isTableNew = false;

  constructor(private readonly tables: () => Tables | undefined) {}

  /** The whole join without what was guessed, unless the user has built on the guess. */
  get stated(): Join {
    return continued(this.statedStep, this.sequel.value);
  }

  private get statedStep(): Join {
    const join = this.join.value;
    return this.guessed.value && same(this.guessed.value.match, join.match) ? this.withoutKey() : join;
  }

  /** Takes over a join from its file, with one of its steps on show. A guess stays if it would be made again. */
  reset(whole: Join, index = this.step.value): void {
    const { step: join, sequel } = cutAfter(whole, index);
    this.sequel.value = sequel;
    const basis = ({ left, right, on, match }: Join) => [left, right, on, match];
    if (same(basis(join), basis(this.statedStep))) {
      const { on, match } = this.join.value;
      this.join.value = { ...join, on, match };
    } else {
      this.forgetSuggestion();
      this.columnsMayChange = false;
      this.join.value = join;
    }
  }

  /** Other steps build on this one's key, so a guess is settled by leaving it. */
  goTo(index: number): void {
    const whole = this.whole.value;
    this.forgetSuggestion();
    this.reset(whole, index);
  }

  /** Joins one more table to the last step, which must be on show. */
  add(right: Input): void {
    const join = this.join.value;
    const select = carriedOn(join, this.tables());
    this.isTableNew = select !== undefined;
    this.forgetSuggestion();
    this.join.value = extended({ ...join, select, shownColumns: undefined }, { right, on: [], type: 'inner' });
  }

  removeStep(): void {
    const shorter = withoutStep(this.whole.value, this.step.value);
    this.forgetSuggestion();
    this.reset(shorter);
  }

  edit(change: Partial<Join>): void {
    // Pairs build on the key, so they settle a guess.
    if (change.pairs) this.guessed.value = undefined;
    const { on, match } = this.join.value;
    if (!change.on || same(change.on, on)) return this.become({ ...this.join.value, ...change });
    const keepsSuggestion = change.on.some((part) => this.suggested?.on.some((old) => same(old, part)));
    const setsRules = 'match' in change && !same(change.match, match);
    const base = keepsSuggestion ? this.join.value : this.withoutKey();
    this.guessed.value = undefined;
    if (!keepsSuggestion) this.suggested = undefined;
    this.become({ ...base, ...change, match: setsRules ? change.match : base.match });
  }

  choose({ on, match: needed = [] }: KeyCandidate): void {
    const base = { ...this.withoutKey(), on };
    const brought = needed.filter((rule) => !base.match?.includes(rule));
    this.guessed.value = undefined;
    this.suggested = { ...base, match: brought };
    this.become({ ...base, match: brought.reduce<Join['match']>(withRule, base.match) });
  }

  swap(): void {
    this.join.value = swapSides(this.join.value);
    this.guessed.value &&= swapSides(this.guessed.value);
    this.suggested &&= swapSides(this.suggested);
  }

  apply(remedy: Remedy): void {
    if (!remedy.side) return this.edit(applyRemedy(this.join.value, remedy, this.tables()));
    // A header only renames the columns, and the key stays on its own.
    if (remedy.option !== 'header') this.dropGuess();
    this.columnsMayChange = true;
    this.join.value = applyRemedy(this.join.value, remedy, this.tables());
  }

  replace(side: Side, input: Input): void {
    this.dropGuess();
    this.columnsMayChange = true;
    this.join.value = { ...this.join.value, [side]: input };
  }

  /** The same files under new paths, by their old ones. */
  move(paths: Record<string, string>): void {
    const moved = withInputs(this.whole.value, (input) => ({ ...input, path: paths[input.path] ?? input.path }));
    const { step, sequel } = cutAfter(moved, this.step.value);
    this.join.value = step;
    this.sequel.value = sequel;
  }

  /** Fits the join to inputs that have just been read. */
  fit({ tables, guess }: Pick<Preview, 'tables' | 'guess'>): void {
    const { columnsMayChange, isTableNew } = this;
    this.columnsMayChange = this.isTableNew = false;
    if (isTableNew) {
      const added = tables.right.columns.map((column) => ({ side: 'right' as const, column }));
      this.edit({ select: this.join.value.select?.concat(added) });
    }
    // What an edit to a file broke is kept and reported, since the user is probably still typing.
    if (columnsMayChange && !hasColumns(tables, this.join.value)) this.edit({ select: undefined });
    if (columnsMayChange && !hasKey(tables, this.join.value)) this.dropKey();
    const { on, select } = this.join.value;
    if (on.length > 0 || !guess) return;
    this.choose(guess);
    // A saved join that names its columns and no key gets just those columns.
    if (!columnsMayChange && !isTableNew) this.edit({ select });
    this.guessed.value = this.join.value;
  }

  private become(changed: Join): void {
    const tables = this.tables();
    const before = this.join.value;
    const equalParts = ({ on }: Join) => on.filter((part) => !hasSign(part));
    const losesKey = before.on.length > 0 && !same(before.on, changed.on);
    const join = losesKey
      ? { ...changed, pairs: pairsKept(changed.pairs, equalParts(before), equalParts(changed)) }
      : changed;
    const keyChanges = !same([before.on, !before.keepKeys], [join.on, !join.keepKeys]);
    this.join.value = tables && keyChanges ? { ...join, select: followKey(before, join, tables) } : join;
  }

  private withoutKey(): Join {
    const join = { ...this.join.value, on: [] };
    const brought = this.suggested?.match ?? [];
    if (brought.length === 0) return join;
    const match = join.match?.filter((rule) => !brought.includes(rule));
    return { ...join, match: match?.length ? match : undefined };
  }

  private dropGuess(): void {
    if (this.guessed.value) this.dropKey();
  }

  private dropKey(): void {
    this.become(this.withoutKey());
    this.forgetSuggestion();
  }

  private forgetSuggestion(): void {
    this.guessed.value = undefined;
    this.suggested = undefined;
  }
}
