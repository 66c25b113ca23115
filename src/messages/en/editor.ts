import { digits, type InFile } from '../format';

/** Pickers and notifications in VS Code. */
export const editor = {
  pickLeft: 'Choose the left file',
  pickRight: ({ file }: InFile) => `Join ${file} with…`,
  openFiles: 'open',
  sameFolder: 'same folder',
  inWorkspace: 'workspace',
  selfJoin: 'Itself',
  browse: 'Browse…',
  browseFolders: 'Folder of part files…',
  selectTwoFiles: ({ count }: { count: number }) => `A join takes two files, and ${count} are selected.`,
  notOnThisMachine: 'Cogroup can only use files on the machine where it runs.',
  pickSample: 'Choose a sample',
  pickLesson: 'Choose a lesson',
  ordersSample: 'Orders and products',
  ordersSampleDetail: 'Two text files with no headers. The key is third in one and first in the other.',
  usersSample: 'Users and logs',
  usersSampleDetail: 'Unmatched keys on both sides, a repeated key and an empty one.',
  saving: ({ file }: InFile) => `Saving ${file}`,
  saved: ({ file }: InFile) => `Saved ${file}`,
  saveInputsFirst: 'Save both inputs as files first, so that the join can refer to them.',
  handoutSaved: ({ file, count, of }: InFile & { count: number; of: number }) =>
    `${file} holds ${count === of ? `all ${digits(of)}` : `${digits(count)} of the ${digits(of)}`} records of your files.`,
  joinFileName: 'Nothing was saved. The name of a saved join must end in .join.json.',
  open: 'Open',
  copied: 'Copied to the clipboard',
};
