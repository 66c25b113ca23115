import type { Variant } from '../en';
import { say, type Values } from '../phrases';

const missing =
  (id: 'noHadoop' | 'noJdk') =>
  ({ home }: { home?: string }) =>
    say(id, { lack: home ? say(`${id}.inHome`, { home }) : say(`${id}.anywhere`) });

export const servers = {
  noHadoop: missing('noHadoop'),
  noJdk: missing('noJdk'),

  inputRoute: ({ route, megabytes }: { route: Variant<'route'>; megabytes: number }) =>
    say(megabytes < 1 ? 'inputRoute.small' : 'inputRoute', {
      megabytes: Math.round(megabytes),
      route: say(`route.${route}`),
    }),

  hadoopPhase: ({ phase }: { phase: Variant<'hadoopPhase'> }) => say(`hadoopPhase.${phase}`),
  hadoopStep: ({ step }: { step: Variant<'hadoopStep'> }) => say(`hadoopStep.${step}`),
  hadoopDone: ({ folder, ...result }: Values<'hadoopDone'> & { folder?: string }) =>
    folder ? say('hadoopDone.inFolder', { ...result, folder }) : say('hadoopDone', result),
};
