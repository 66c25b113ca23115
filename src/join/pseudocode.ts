export type { CodeMark } from './code/lines';
