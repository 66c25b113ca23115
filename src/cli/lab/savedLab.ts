import { withLab, type Lab } from '../../app/lab/openLab';
import { readSavedJoin } from '../../app/savedJoinFile';
import { Servers } from '../../app/servers';
import type { Join } from '../../join/description';
import { ACCESS } from '../access';

/** `inputs` are the files that nothing may be written over. */
export async function withSavedLab<T>(
  file: string,
  signal: AbortSignal,
  use: (lab: Lab & { join: Join; inputs: string[] }) => Promise<T>,
): Promise<T> {
  const join = await readSavedJoin(file);
  const inputs = [file, join.left.path, join.right.path];
  return Servers.use(ACCESS, signal, ({ all: servers }) =>
    withLab(join, {}, { signal, servers }, (lab) => use({ ...lab, join, inputs })),
  );
}
