import { createVSIX } from '@vscode/vsce';
import { VSIX } from './paths';

await createVSIX({ packagePath: VSIX, dependencies: false, allowMissingRepository: true, rewriteRelativeLinks: false });
