import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { run } from '../run';
import { installCodeServer } from './installCodeServer';

export interface CodeServer {
  origin: string;
  stop(): Promise<void>;
}

interface Options {
  /** Holds its settings and extensions. */
  profile: string;
  /** VSIX files to install first. */
  install?: string[];
  /** Left out, it asks for none. That is only for a server that lives as long as a test. */
  password?: string;
  locale?: string;
  /** Whether folders start out untrusted, as they do for a person. */
  asksTrust?: boolean;
}

/** Starts VS Code for the browser, on a free loopback port. */
export async function startCodeServer(options: Options): Promise<CodeServer> {
  const { profile, install = [], password, locale, asksTrust = !!password } = options;
  const command = [
    installCodeServer(),
    ...['--config', path.join(profile, 'config.yaml')],
    ...['--user-data-dir', path.join(profile, 'data')],
    ...['--extensions-dir', path.join(profile, 'extensions')],
  ];
  // Run from a VS Code terminal, it would hand the request to that window instead.
  const env = {
    ...process.env,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
    VSCODE_IPC_HOOK_CLI: undefined,
    PORT: undefined,
  };
  for (const vsix of install)
    run(process.execPath, [...command, '--install-extension', vsix, '--force'], {
      env,
      stdio: ['ignore', 'ignore', 'inherit'],
    });

  const access = ['--auth', password ? 'password' : 'none', ...(asksTrust ? [] : ['--disable-workspace-trust'])];
  const quiet = [
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-getting-started-override',
    '--disable-proxy',
  ];
  const server = spawn(
    process.execPath,
    [...command, '--bind-addr', '127.0.0.1:0', ...access, ...quiet, ...(locale ? ['--locale', locale] : [])],
    { env },
  );
  const exited = once(server, 'exit');
  let log = '';
  server.stderr.on('data', (chunk: Buffer) => (log += chunk.toString()));

  const origin = await new Promise<string>((resolve, reject) => {
    createInterface({ input: server.stdout }).on('line', (line) => {
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
    void exited.then(() => reject(new Error(`code-server did not start:\n${log}`)));
  });
  return {
    origin,
    async stop() {
      server.kill();
      await exited;
    },
  };
}
