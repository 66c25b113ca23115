import { message } from '../../messages';
import { failedWith, type Attempt } from '../attempt';
import type { Exercise } from '../exercise';
import { markJob } from '../marking/markJob';
import type { Reply, Request } from '../sandbox';
import { Interpreter } from './interpreter';
import { runJob } from './runJob';

/** The worker's end of a sandbox. Returns what to do with each message. */
export function serve(stackBytes: number, reply: (reply: Reply) => void): (request: Request) => void {
  let exercise: Exercise;

  async function mark(source: string): Promise<Attempt> {
    const interpreter = await Interpreter.open(source, { stackBytes, watch: (watch) => reply({ watch }) });
    return markJob(exercise, runJob(interpreter, exercise));
  }

  return (request) => {
    if ('exercise' in request) return void ({ exercise } = request);
    void mark(request.source)
      .catch((error: unknown) => failedWith(message('answerCrashed', { detail: String(error) })))
      .then((attempt) => reply({ attempt }));
  };
}
