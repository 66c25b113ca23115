// The entry point of a sandbox's thread in Node.
import { parentPort } from 'node:worker_threads';
import { serve } from '../../lab/interpreter/serve';

parentPort!.on(
  'message',
  serve((reply) => parentPort!.postMessage(reply)),
);
