/** MySQL and Hadoop. */
export const servers = {
  unknownScheme:
    'An input is a file, a folder, mysql:// or postgres://user@host:port/db/table, or a place that Hadoop reaches, such as hdfs://… or s3a://…. This address is none of them.',
  badHdfsAddress:
    'Write a place in HDFS as hdfs:///folder/name, or hdfs://host:port/folder/name, with no password. Hadoop’s other schemes, such as viewfs: and s3a:, are written alike.',
  needsTrust: 'This workspace is not trusted, so Cogroup connects to no server and starts no Hadoop.',
  manageTrust: 'Manage workspace trust',

  mysqlNeedsTls: 'The password of {account} can be sent safely only over TLS, which this connection lacks.',
  mysqlUnknownLogin:
    '{account} logs in with {plugin}, which Cogroup cannot do. Use an account with mysql_native_password or caching_sha2_password. It needs only SELECT.',
  noTables: '{account} can see no tables there.',
  badImportSchema: '{file} is damaged, or is from a newer Cogroup.',
  folderExists: '{file} already exists, and is never replaced. Choose a new folder.',

  hdfsPath: 'File or folder in HDFS…',
  hdfsPathPrompt: 'A file, or a folder of part files, such as hdfs:///data/orders',
  pickConnection: 'Choose a connection',
  newConnection: 'New connection…',
  forgetConnection: 'Forget this connection and its password',
  connecting: 'Connecting as {account}',
  pickTable: 'Choose a table',
  passwordFor: 'Password for {account}',
  passwordKept: 'It is kept in VS Code’s secret storage.',
  passwordRefused: 'The server refused the last one.',
  sizeUnknown: 'The server cannot say how large this is. Check the key, then run the join.',
  readAgain: 'Read the inputs again',

  noHadoop:
    '{lack}. Install a Hadoop 3 client, and set HADOOP_HOME or the VS Code setting cogroup.hadoopHome to its folder.',
  'noHadoop.inHome': 'There is no bin/hadoop in {home}',
  'noHadoop.anywhere': 'Hadoop was not found',
  noJdk:
    '{lack}, and the Hadoop job needs one to be compiled. Install a JDK, and set JAVA_HOME or the VS Code setting cogroup.javaHome to its folder.',
  'noJdk.inHome': 'There is no bin/javac in {home}',
  'noJdk.anywhere': 'No JDK was found',
  schemeUnknownToHadoop:
    'Your Hadoop client knows no {scheme}:// addresses. Check the spelling, or set up that file system in its core-site.xml.',
  noConnector:
    'Your Hadoop client lacks the connector for this address, {connector}. Add its jars to Hadoop’s class path.',
  onlyHadoopReaches:
    'Cogroup reaches {scheme}:// addresses only through a Hadoop client, and found none. Copy the file to this machine, or install Hadoop 3 and set HADOOP_HOME.',
  hadoopWillNotStart: 'The Hadoop client stopped. Check that it is set up, with a JDK in JAVA_HOME. It said:\n{detail}',
  jobWillNotCompile:
    'The job does not compile against this Hadoop. It needs Hadoop 3 with MapReduce, and a JDK as new as Hadoop’s. The compiler said:\n{detail}',
  javaTooNew:
    'This Java is too new for this Hadoop. Name an older JDK, such as 17, in JAVA_HOME, in the VS Code setting cogroup.javaHome, or in Hadoop’s etc/hadoop/hadoop-env.sh, which overrules both.',
  hadoopFailed: 'Hadoop failed: {detail}',
  badDataOnHadoop: 'The job was stopped. {detail}',
  onlyTextInHdfs:
    'A result in HDFS is a folder of delimited text, but the name {file} says otherwise. Choose another name, or bring it back as a file.',
  encodingNotInJava:
    'Hadoop cannot read {file} where it lies, since Java lacks the encoding {encoding}. Join a copy from this machine, or convert it to UTF-8.',
  stateHeaderInHdfs: 'Hadoop must know before it reads {file} whether it has a header. Please say so.',
  oneMapper:
    '{file} may hold line breaks inside quotes, so each of its files gets only one mapper. If it has no quoted cells, it can have many.',
  noCounters: 'The job ended, but Hadoop gave no counters to check it by. See whether its history server is running.',
  heldTooLargeOnHadoop:
    '{file} is too large for a map-side join: each mapper would hold all of it, and has {mebibytes, number} MiB for that. The reduce-side and bloom strategies work at any size, or raise mapreduce.map.memory.mb.',
  needsHadoop: '{file} is in HDFS, so it is joined on Hadoop.',
  noLeftOrderOnHadoop: 'Hadoop writes rows in key order, so it cannot keep the left file’s order.',
  noSetAsideOnHadoop: 'Rows cannot be set aside on Hadoop. Correct them, or use the local engine.',
  resultPassedLimit:
    'The result passed the limit of {limit, plural, one {# row} other {# rows}}, so the job was stopped.',
  leftOnCluster: '{name} could not be removed from the cluster. Please remove it yourself.',
  manyToManyKeys:
    'This join is many-to-many: {count, plural, one {# key repeats} other {# keys repeat}} on both sides.',
  shortRowCount:
    '{file}: {count, plural, one {# row has} other {# rows have}} too few cells. The missing cells are NULL.',
  oneSidedRows:
    '{file}: {count, number} of {records, plural, one {# row} other {# rows}} {count, plural, one {has} other {have}} a key that the other side lacks.',

  hadoop: 'Hadoop',
  openHadoop: 'Run on Hadoop…',
  runOnHadoop: 'Run on Hadoop',
  exportJob: 'Export Hadoop Job…',
  jobExported: 'Wrote the job to {file}. Its README.md says how to run it.',
  copyJava: 'Copy the Java',
  jobSettings: 'Job',
  jobStrategy: 'Strategy',
  inputRoute: '{megabytes, number} MB, {route}',
  'inputRoute.small': 'Under 1 MB, {route}',
  'route.inPlace': 'read in place',
  'route.staged': 'copied to HDFS for the run',
  keptBetweenSteps: 'Kept in HDFS until the next step has run',
  reducersBySize: '{count, number}, by the inputs’ size',
  resultGoes: 'Result',
  resultToFile: 'Comes back as a file',
  resultToHdfs: 'Stays in HDFS',
  hdfsFolder: 'New folder',
  hadoopIdle: 'Your own Hadoop client submits the job, with its own configuration. Progress and counters appear here.',
  'hadoopPhase.starting': 'Starting Hadoop…',
  'hadoopPhase.staging': 'Copying the inputs to HDFS…',
  'hadoopPhase.counting': 'A first job is counting the keys…',
  'hadoopPhase.joining': 'Running on Hadoop…',
  'hadoopPhase.fetching': 'Fetching the result…',
  'hadoopStep.staging': 'Copy to HDFS',
  'hadoopStep.counting': 'Count the keys',
  'hadoopStep.map': 'Map',
  'hadoopStep.reduce': 'Reduce',
  'hadoopStep.fetching': 'Fetch',
  hadoopInStep: 'Step {step, plain} of {steps, plain}: {text}',
  mapAlone: 'map {percent, plain}%',
  hadoopStopping: 'Stopping the job and removing its files…',
  hadoopCancelled: 'Cancelled. No result was written.',
  hadoopDone: 'The {type, joinType} join wrote {count, plural, one {# row} other {# rows}}.',
  'hadoopDone.inFolder': 'The {type, joinType} join wrote {count, plural, one {# row} other {# rows}} to {folder}.',
  ranReduceSide:
    'A reduce-side join ran: {shuffled, plural, one {# record} other {# records}} crossed the shuffle to {reducers, plural, one {# reducer} other {# reducers}}.',
  ranMapSide:
    'A map-side join ran: every mapper held {file}, from the distributed cache. There was no shuffle and no reducer.',
  ranBloom:
    'A Bloom-filtered join ran: the keys of {smaller}, in {bits, plural, one {# bit} other {# bits}}, kept {ruledOut, plural, one {# record} other {# records}} of {tested} out of the shuffle. {shuffled, number} crossed it.',
  ranSalted:
    'A salted join ran: {keys, plural, one {# hot key was} other {# hot keys were}} dealt over up to {salts, plural, one {# reducer} other {# reducers}}. The shuffle took {shuffled, plural, one {# record} other {# records}}, with {copies, plural, one {# copy} other {# copies}}.',
  waitingForServer: 'Hadoop is still trying to reach {server}.',
  application: 'Application',
  trackApplication: 'Open in YARN',
} as const;
