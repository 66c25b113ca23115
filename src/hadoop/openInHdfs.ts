import { MIB } from '../join/limits';
import { JoinError } from '../join/problem';
import { message } from '../messages';
import { totalSize } from '../tables/storage/byteSource';
import { unpacked, type Stored } from '../tables/storage/inputFiles';
import { formatOf, openFiles } from '../tables/formats/openFiles';
import type { Draft, Source, Table } from '../tables/table';

/** How many parts of a folder in HDFS are looked at here, at most. */
const HDFS_SAMPLE = { parts: 20, bytes: 4 * MIB };

/** Text that the mappers can read is joined where it lies, and only sampled here. All else passes through whole. */
export async function openInHdfs(request: Omit<Source, 'files'>, { files, schema }: Stored): Promise<Draft> {
  const whole = async () => openFiles({ ...request, files: await unpacked(files, undefined, request) }, schema);
  const first = await unpacked(
    files,
    (some) => some.length === HDFS_SAMPLE.parts || totalSize(some) >= HDFS_SAMPLE.bytes,
    request,
  );
  if (first[0] && (await formatOf(first[0], request.input)) !== 'delimited') return whole();
  const draft = await openFiles({ ...request, files: first }, schema);
  if (!draft.finish(() => []).layout) return whole();
  return {
    rows: draft.rows,
    finish(otherRows) {
      const { info, ...table } = draft.finish(otherRows);
      // The other input can show that there is a header, and so change how this one is read.
      if (!table.layout) {
        const remedy = { side: request.side, option: 'header', value: info.hasHeader } as const;
        throw new JoinError(message('stateHeaderInHdfs', { file: info.name }), { remedy });
      }
      const form = { ...info.form, parts: info.form.parts && files.length };
      const cuts = (): never => {
        throw new JoinError(message('needsHadoop', { file: info.name }));
      };
      const read: Table['read'] = (options) => ({ ...table.read(options), cuts });
      return { ...table, info: { ...info, form, bytes: totalSize(files), isInPlace: true }, read };
    },
  };
}
