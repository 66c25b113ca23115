/** The folder of dist/cli.js, into which this module is bundled. */
export const DIST = import.meta.dirname;
