import path from 'node:path';
import type { Settings } from './home';

/** Every JVM here is short-lived and shares a few cores. */
export const JVM_OPTIONS = [
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:-UsePerfData',
  '-Djava.net.preferIPv4Stack=true',
];

/** For the Guice of Hadoop's web pages, which cannot be turned off. */
export const OPEN_JAVA_LANG = '--add-opens=java.base/java.lang=ALL-UNNAMED';

const QUICK_JOBS: Settings = {
  'mapreduce.client.completion.pollinterval': 100,
  'mapreduce.client.progressmonitor.pollinterval': 100,
  'mapreduce.task.io.sort.mb': 16,
};

export function localSettings(temporary: string): Settings {
  return {
    ...QUICK_JOBS,
    'fs.defaultFS': 'file:///',
    'hadoop.tmp.dir': temporary,
    'mapreduce.framework.name': 'local',
    'mapreduce.jobtracker.staging.root.dir': path.join(temporary, 'staging'),
  };
}

export function clusterSettings(temporary: string, classPath: string, agentOption: string): Settings {
  // Much of a container's short life is spent loading classes.
  const unverified = '-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote';
  const containerOptions = [...JVM_OPTIONS, '-Xmx384m', unverified].join(' ');
  return {
    ...QUICK_JOBS,
    'hadoop.tmp.dir': temporary,

    'dfs.replication': 1,
    'dfs.namenode.fs-limits.min-block-size': 512,
    // Closing a file waits this long if its last block is not yet reported.
    'dfs.client.block.write.locateFollowingBlock.initial.delay.ms': 20,
    'dfs.client.block.write.locateFollowingBlock.retries': 10,

    'mapreduce.framework.name': 'yarn',
    'mapreduce.application.classpath': classPath,
    // Or YARN could start another as the cluster kills its containers.
    'mapreduce.am.max-attempts': 1,
    'mapreduce.map.memory.mb': 512,
    'mapreduce.map.java.opts': containerOptions,
    'mapreduce.map.speculative': false,
    'mapreduce.reduce.memory.mb': 512,
    'mapreduce.reduce.java.opts': containerOptions,
    'mapreduce.reduce.speculative': false,
    // A reducer that starts early takes a core from the mappers, and polls for them only once a second.
    'mapreduce.job.reduce.slowstart.completedmaps': 1,
    'mapreduce.task.progress-report.interval': 500,

    'yarn.app.mapreduce.am.resource.mb': 512,
    'yarn.app.mapreduce.am.command-opts': `${containerOptions} ${OPEN_JAVA_LANG} '${agentOption}'`,
    'yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms': 100,
    'yarn.client.application-client-protocol.poll-interval-ms': 50,
    'yarn.resourcemanager.nodemanagers.heartbeat-interval-ms': 100,
    'yarn.scheduler.minimum-allocation-mb': 512,
    'yarn.scheduler.capacity.root.queues': 'default',
    'yarn.scheduler.capacity.root.default.capacity': 100,
    // An application master lingers for five seconds after its job, and must not hold up the next.
    'yarn.scheduler.capacity.maximum-am-resource-percent': 0.5,
    'yarn.minicluster.yarn.nodemanager.resource.memory-mb': 4096,
    'yarn.nodemanager.disk-health-checker.enable': false,
    'yarn.nodemanager.pmem-check-enabled': false,
    'yarn.nodemanager.vmem-check-enabled': false,
  };
}
