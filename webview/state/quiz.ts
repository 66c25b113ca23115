import { computed, signal, type ReadonlySignal } from '@preact/signals';
import type { JoinType } from '../../src/join/joinTypes';
import type { Group } from '../../src/join/run/run';

export interface Answer {
  /** None when the user asked to be shown. */
  guess?: number;
  rows: number;
}

/** Predict first: which groups have had their rows guessed. */
export class Quiz {
  private readonly answers = signal(new Map<string, Answer>());

  readonly score = computed(() => {
    const guessed = [...this.answers.value.values()].filter(({ guess }) => guess !== undefined);
    return { right: guessed.filter(({ guess, rows }) => guess === rows).length, of: guessed.length };
  });

  constructor(
    readonly isOn: ReadonlySignal<boolean>,
    private readonly type: ReadonlySignal<JoinType>,
  ) {}

  answerFor(group: Group): Answer | undefined {
    return this.isOn.value ? this.answers.value.get(this.question(group)) : undefined;
  }

  awaits(group: Group): boolean {
    return this.isOn.value && !this.answerFor(group);
  }

  answer(group: Group, guess?: number): void {
    this.answers.value = new Map(this.answers.value).set(this.question(group), {
      guess,
      rows: group.rows[this.type.value],
    });
  }

  reset(): void {
    this.answers.value = new Map();
  }

  /** Another join type, or an edit that changes the group's size, makes it a new question. */
  private question({ key, left, right }: Group): string {
    return `${this.type.value} ${left} ${right} ${key}`;
  }
}
