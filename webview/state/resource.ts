import { batch, computed, effect, signal, untracked, type ReadonlySignal } from '@preact/signals';
import { wasCancelled } from '../../src/join/problem';

/** A computed value that stays the same object for as long as its content does. */
export function stable<T>(compute: () => T): ReadonlySignal<T> {
  let last: { json: string; value: T } | undefined;
  return computed(() => {
    const value = compute();
    const json = JSON.stringify(value);
    if (!last || last.json !== json) last = { json, value };
    return last.value;
  });
}

export interface Resource<T> {
  /** The last answer. It stays while the next is on its way, so that nothing flickers. */
  value: ReadonlySignal<T | undefined>;
  pending: ReadonlySignal<boolean>;
  /** Resolves when the request now in flight has been answered. */
  settled: () => Promise<void>;
}

/** The answer to a request that depends on signals. Answers to earlier requests are dropped. */
export function resource<Request, T>(
  request: ReadonlySignal<Request | undefined>,
  load: (request: Request) => Promise<T>,
  onError: (error: unknown) => void,
): Resource<T> {
  const value = signal<T>();
  const answered = signal<Request>();
  let inFlight = Promise.resolve();
  effect(() => {
    const asked = request.value;
    if (asked === undefined) return;
    inFlight = untracked(() => load(asked)).then(
      (answer) => {
        if (request.value !== asked) return;
        batch(() => {
          value.value = answer;
          answered.value = asked;
        });
      },
      (error: unknown) => {
        if (request.value === asked && !wasCancelled(error)) onError(error);
      },
    );
  });
  return { value, pending: computed(() => request.value !== answered.value), settled: () => inFlight };
}
