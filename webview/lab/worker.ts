// The entry point of a sandbox's thread in an exported page.
import { serve } from '../../src/lab/interpreter/serve';
import type { Request } from '../../src/lab/sandbox';

/** About 500 calls. A browser gives its workers little stack. */
const STACK_BYTES = 96 * 1024;

addEventListener('message', ({ data }: MessageEvent<Request>) => receive(data));

const receive = serve(STACK_BYTES, (reply) => postMessage(reply));
