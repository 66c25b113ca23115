import java.io.File;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.MiniMRYarnCluster;

/** Runs HDFS, YARN and a history server in the working folder, until stdin closes. */
public final class TestCluster {
  /** Prints "ready", and NAME=VALUE for each setting named in the arguments. */
  public static void main(String[] settingNames) {
    Runtime.getRuntime().addShutdownHook(new Thread(TestCluster::halt));
    try {
      Configuration started = start();
      StringBuilder line = new StringBuilder("ready");
      for (String name : settingNames) line.append(' ').append(name).append('=').append(started.get(name));
      System.out.println(line);
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Throwable failure) {
      failure.printStackTrace();
    }
    halt();
  }

  private static Configuration start() throws Exception {
    Configuration settings = new JobConf();
    FileSystem hdfs = new MiniDFSCluster.Builder(settings, new File("hdfs").getAbsoluteFile()).build().getFileSystem();
    hdfs.mkdirs(hdfs.getHomeDirectory());

    MiniMRYarnCluster yarn = new MiniMRYarnCluster("yarn");
    yarn.init(settings);
    yarn.start();
    if (!yarn.waitForNodeManagersToConnect(60_000)) throw new IllegalStateException("The node manager did not connect");
    return yarn.getConfig();
  }

  /** No data is worth an orderly stop. Containers leave the process group, so they would outlive this JVM. */
  private static void halt() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    Runtime.getRuntime().halt(0);
  }
}
