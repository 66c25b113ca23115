import { signal, type ReadonlySignal, type Signal } from '@preact/signals';

export const PANES = ['list', 'code', 'counters'] as const;
export type Pane = (typeof PANES)[number];

/** The least windows in which a pane leaves room for a group's grid, with its rows beside it or under it. */
const NEEDS: Record<Pane, { width: number; height: number }[]> = {
  list: [{ width: 840, height: 0 }],
  code: [
    { width: 1250, height: 0 },
    { width: 1040, height: 760 },
  ],
  counters: [{ width: 1040, height: 660 }],
};

/** What stands around the picture. A pane is open while there is room for it, and otherwise only when asked for. */
export class Panes {
  readonly window = signal({ width: Infinity, height: Infinity });
  /** The one pane that is open although it has no room. */
  private readonly squeezedIn = signal<Pane>();

  constructor(
    private readonly folded: Signal<Pane[]>,
    private readonly presenting: ReadonlySignal<boolean>,
    private readonly predicting: ReadonlySignal<boolean>,
  ) {}

  isOpen(pane: Pane): boolean {
    if (this.presenting.value && pane !== 'code') return false;
    return this.opensUnasked(pane) ? !this.folded.value.includes(pane) : this.squeezedIn.value === pane;
  }

  toggle(pane: Pane): void {
    const wasOpen = this.isOpen(pane);
    const others = this.folded.value.filter((other) => other !== pane);
    if (this.opensUnasked(pane)) this.folded.value = wasOpen ? [...others, pane] : others;
    else this.squeezedIn.value = wasOpen ? undefined : pane;
  }

  private opensUnasked(pane: Pane): boolean {
    // The code and the counters would give a prediction away.
    if (this.presenting.value || (this.predicting.value && pane !== 'list')) return false;
    const { width, height } = this.window.value;
    return NEEDS[pane].some((least) => width >= least.width && height >= least.height);
  }
}
