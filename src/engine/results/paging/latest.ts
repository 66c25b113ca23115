import type { Task } from '../../runtime/task';

interface Asked<Answer> {
  id: string;
  answer: Promise<Answer>;
}

/**
 * Remembers one answer, since each grows with the run, and works on one question: a new one cancels the one before.
 * To ask again for the remembered answer cancels nothing.
 */
export function latest<Query, Answer>(work: (query: Query, task: Task) => Promise<Answer>) {
  let done: Asked<Answer> | undefined;
  let pending: (Asked<Answer> & { controller: AbortController }) | undefined;
  function cancel(): void {
    pending?.controller.abort();
    pending = undefined;
  }
  function ask(query: Query): Promise<Answer> {
    const id = JSON.stringify(query);
    if (done?.id === id) return done.answer;
    if (pending?.id === id) return pending.answer;
    cancel();
    const controller = new AbortController();
    const own = (pending = { id, controller, answer: work(query, controller) });
    const settle = (remembered: typeof done): void => {
      if (pending === own) [done, pending] = [remembered, undefined];
    };
    own.answer.then(
      () => settle(own),
      () => settle(done),
    );
    return own.answer;
  }
  return { ask, cancel };
}
