import { homedir } from 'node:os';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '..');
export const VSIX = path.join(ROOT, 'cogroup.vsix');
export const SAMPLES = path.join(ROOT, 'media', 'samples');
export const LESSONS = path.join(ROOT, 'media', 'lessons');
/** Outside the project, so that what runs from here cannot lean on the project's `node_modules`. */
export const CACHE = path.join(homedir(), '.cache', 'cogroup');
