import { NOT_STARTED, type HadoopProgress } from '../join/hadoop';

/** Keeps a run's progress whole, and tells it at each change. */
export class Reporter {
  progress = NOT_STARTED;

  constructor(private readonly listener: (progress: HadoopProgress) => void) {}

  update(change: Partial<Omit<HadoopProgress, 'done'>>, done?: Partial<HadoopProgress['done']>): void {
    this.progress = { ...this.progress, waitingFor: undefined, ...change, done: { ...this.progress.done, ...done } };
    this.listener(this.progress);
  }

  /** Forgets the jobs of any earlier step. */
  startStep(hasReducers: boolean): void {
    const { counting: _counting, reduce: _reduce, ...done } = this.progress.done;
    this.progress = { phase: 'joining', step: this.progress.step, done, counters: [] };
    this.update({}, { map: 0, ...(hasReducers && { reduce: 0 }) });
  }
}
