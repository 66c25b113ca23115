import { signal } from '@preact/signals';
import type { Join } from '../../src/join/description';
import { briefOf, type LabPage } from '../../src/lab/exercise';
import { Sandbox, type Reply } from '../../src/lab/sandbox';
import { starterFor } from '../../src/lab/starter';
import { language } from '../state/language';
import type { LabHost } from './state';

/** A lab in an exported page. The answer is typed into the page, and kept by the browser. */
export class PageLab implements LabHost {
  /** The line that was last asked for. Each request is a new object. */
  readonly wantedLine = signal<{ line: number }>();
  private readonly typed = signal<string>();
  private readonly sandbox: Sandbox;
  private readonly storageKey: string;

  constructor(
    private readonly page: LabPage,
    private readonly join: Join,
  ) {
    const { exercise, interpreter } = page;
    const script = URL.createObjectURL(new Blob([interpreter], { type: 'text/javascript' }));
    this.sandbox = new Sandbox((receive, fail) => {
      const worker = new Worker(script);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
      worker.onerror = (event) => fail(String(event.message));
      return worker;
    }, exercise);
    // Pages that are opened as files may all share one store.
    this.storageKey = `cogroup ${location.pathname} ${exercise.type} ${exercise.files.left} ${exercise.files.right}`;
    this.typed.value = inStorage((storage) => storage.getItem(this.storageKey)) ?? undefined;
  }

  /** Until the student types, it is the starter in the page's language. */
  get answer(): string {
    return this.typed.value ?? starterFor(this.page.exercise, this.join, language.value);
  }

  set answer(text: string) {
    this.typed.value = text;
    inStorage((storage) => (text ? storage.setItem(this.storageKey, text) : storage.removeItem(this.storageKey)));
  }

  readonly setExercise = async () => briefOf(this.page.exercise);
  readonly markAnswer = () => this.sandbox.mark(this.answer);
  readonly showAnswer = async (line?: number) => void (line && (this.wantedLine.value = { line }));
}

/** A browser may deny a page its storage. The answer then lasts as long as the page. */
function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
