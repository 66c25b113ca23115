import * as z from 'zod/mini';

/** Gives a field the description that an editor shows for it. */
export const explained = <T extends z.ZodMiniType>(schema: T, description: string): T => {
  z.globalRegistry.add(schema, { description });
  return schema;
};

/** A key, a column or a sheet. One that is all digits is easily written without its quotes. */
export const textOrNumber = () => z.pipe(z.union([z.string(), z.number()]), z.transform(String));
