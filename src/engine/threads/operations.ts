import { locate, reorder, type LocateRequest } from '../inputOrder';
import { map, type MapRequest } from '../map';
import type { Plan } from '../plan';
import { reduce, type ReduceRequest, type RowsRequest } from '../reduce';
import { cutGroups } from '../segmentWriter';
import { BlockCache } from '../sorting/blockCache';
import { mergeRange, type KeyRange } from '../sorting/merge';
import { SortBuffer } from '../sorting/sortBuffer';
import { RunWriter } from '../sorting/sortedRun';
import type { Store } from '../store';

/** What one thread works with. The buffers are kept from task to task, so that they make no garbage. */
export interface Toolkit {
  plan: Plan;
  store: Store;
  blocks: BlockCache;
  writer: RunWriter;
  sortBuffer: SortBuffer;
}

/** All that a thread can be asked to do. Requests and answers are plain data. */
export function operationsOf(store: Store, plan: Plan) {
  const writer = new RunWriter(store, plan);
  const toolkit: Toolkit = {
    plan,
    store,
    blocks: new BlockCache(store, plan),
    writer,
    sortBuffer: new SortBuffer(writer, plan),
  };
  return {
    map: (request: MapRequest) => map(toolkit.sortBuffer, request),
    merge: (range: KeyRange) => mergeRange(toolkit, range),
    group: (range: KeyRange) => cutGroups(toolkit, range),
    reduce: (request: ReduceRequest) => reduce(toolkit, request),
    reorder: (request: RowsRequest) => reorder(toolkit, request),
    locate: (request: LocateRequest) => locate(toolkit, request),
  };
}

export type Operations = ReturnType<typeof operationsOf>;
export type Operation = keyof Operations;
export type RequestOf<Name extends Operation> = Parameters<Operations[Name]>[0];
export type AnswerOf<Name extends Operation> = ReturnType<Operations[Name]>;

/** One thread, or several behind one door. */
export interface Performer {
  perform<Name extends Operation>(name: Name, request: RequestOf<Name>): Promise<AnswerOf<Name>>;
}

export function performerOf(store: Store, plan: Plan): Performer {
  const operations = operationsOf(store, plan);
  return { perform: async (name, request) => operations[name](request as never) as never };
}
