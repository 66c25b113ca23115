// The entry point of a sandbox's thread in Node.
import { parentPort } from 'node:worker_threads';
import { serve } from '../../lab/interpreter/serve';

/** About 5,000 calls. */
const STACK_BYTES = 1024 * 1024;

parentPort!.on(
  'message',
  serve(STACK_BYTES, (reply) => parentPort!.postMessage(reply)),
);
