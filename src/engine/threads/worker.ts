import { parentPort, workerData } from 'node:worker_threads';
import { connect } from '../../protocol';
import type { Plan } from '../plan';
import { Store, type StoreState } from '../store';
import { performerOf } from './operations';

const { store, plan } = workerData as { store: StoreState; plan: Plan };

connect(performerOf(Store.fromShared(store), plan), {
  post: (packet: object) => parentPort!.postMessage(packet),
  on: (receive) => parentPort!.on('message', receive),
});
