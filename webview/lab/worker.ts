// The entry point of a sandbox's thread in an exported page.
import { serve } from '../../src/lab/interpreter/serve';
import type { Request } from '../../src/lab/sandbox';

addEventListener('message', ({ data }: MessageEvent<Request>) => receive(data));

const receive = serve((reply) => postMessage(reply));
