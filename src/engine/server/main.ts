import { connect, type EngineEvents } from '../../protocol';
import { engineService } from './service';

const service = engineService({ progress: (progress) => void extension.progress.asEvent(progress) });

const extension = connect<EngineEvents>(service, {
  post: (packet: object) => process.connected && process.send?.(packet),
  on: (receive) => process.on('message', receive),
});

// The panel or VS Code has closed. With its work stopped and any draft removed, the process runs out of things to do.
process.on('disconnect', () => {
  void service.cancelJob();
  void service.cancelSave();
});
