import type { ServerAccess } from '../join/inputs/access';
import { inputsOf, type Join, type UnsavedTexts } from '../join/description';
import { checkForHadoop } from '../join/hadoop';
import type { EngineApi, EngineEvents } from '../protocol';
import { hadoopChain } from '../app/hadoopChain';
import type { HadoopChain } from '../hadoop/chain';
import { Servers } from '../app/servers';
import { openInputs } from '../tables/openTables';
import { checkOutputFile } from '../tables/output/writers';
import { checkPath } from '../join/inputs/address';

type HadoopService = Pick<EngineApi, 'runOnHadoop' | 'exportJob' | 'cancelHadoop'>;

/** The engine's dealings with Hadoop, which go on beside whatever run the panel shows. */
export function hadoopService(host: EngineEvents & ServerAccess): HadoopService {
  let working = new AbortController();

  function withChain<T>(join: Join, unsaved: UnsavedTexts, work: (chain: HadoopChain, servers: Servers) => Promise<T>) {
    const { signal } = working;
    return Servers.use(host, signal, async (servers) => {
      checkForHadoop(join);
      const inputs = await openInputs(join, unsaved, { signal, servers: servers.all });
      // With 0 reducers, each step gets as many as suit its own inputs.
      return work(await hadoopChain(join, inputs, join.reducers || undefined), servers);
    });
  }

  return {
    runOnHadoop: (join, place, unsaved, { maxRows } = {}) =>
      withChain(join, unsaved, async (chain, servers) => {
        // The save dialog has already asked about replacing.
        const to =
          'hdfs' in place
            ? place
            : { file: { path: place.file, replace: true, inputs: inputsOf(join).map(({ path }) => path) } };
        if ('hdfs' in to) checkPath(to.hdfs);
        else await checkOutputFile(to.file);
        const { runOnHadoop } = await import('../hadoop/runOnHadoop');
        return runOnHadoop(servers, { ...chain, to, maxRows }, (progress) => host.hadoopProgress(progress));
      }),

    exportJob: (join, folder, unsaved) =>
      withChain(join, unsaved, async (chain) => {
        const { exportJob } = await import('../hadoop/exportJob');
        await exportJob({ ...chain, javaSources: host.javaSources }, folder);
      }),

    async cancelHadoop() {
      working.abort();
      working = new AbortController();
    },
  };
}
