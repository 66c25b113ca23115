import { execFileSync } from 'node:child_process';
import path from 'node:path';

export interface Certificates {
  caFile: string;
  certificateFile: string;
  keyFile: string;
}

/** A throw-away CA and its certificate for `localhost`. That leaves `127.0.0.1` to test a name mismatch with. */
export function makeCertificates(folder: string): Certificates {
  const issue = (name: string, ...options: string[]): void => {
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
    const request = ['req', '-x509', '-days', '2', '-subj', `/CN=${name}`, '-out', `${name}.pem`];
    execFileSync('openssl', [...request, ...key, ...options], { cwd: folder, stdio: 'pipe' });
  };
  issue('ca');
  issue(
    'localhost',
    ...['-CA', 'ca.pem', '-CAkey', 'ca.key'],
    ...['-addext', 'subjectAltName=DNS:localhost', '-addext', 'basicConstraints=CA:FALSE'],
  );
  return {
    caFile: path.join(folder, 'ca.pem'),
    certificateFile: path.join(folder, 'localhost.pem'),
    keyFile: path.join(folder, 'localhost.key'),
  };
}
