import { openExercise } from '../../app/lab/openExercise';
import { readSavedJoin } from '../../app/savedJoinFile';
import { Servers } from '../../app/servers';
import type { Join } from '../../join/description';
import type { Exercise } from '../../lab/exercise';
import { accessFrom } from '../access';

/** This module is bundled into dist/cli.js. */
export const DIST = import.meta.dirname;

/** `inputs` are the files that nothing may be written over. */
export async function openLab(
  file: string,
  signal: AbortSignal,
): Promise<{ join: Join; exercise: Exercise; inputs: string[] }> {
  const join = await readSavedJoin(file);
  const exercise = await Servers.use(accessFrom(DIST), signal, ({ all }) =>
    openExercise(join, {}, { signal, servers: all }),
  );
  return { join, exercise, inputs: [file, join.left.path, join.right.path] };
}
