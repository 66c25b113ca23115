package cogroup;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.net.URI;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;

/** The one file that a join hands to all its mappers. The distributed cache copies it once to each machine. */
final class CacheFile {
  private static final String LINK = "cogroup.cache.link";

  private CacheFile() {}

  static DataOutputStream create(Driver driver, Job job) throws IOException {
    Path file = driver.workFile("cached");
    // The local runner links it into the current folder, which other jobs may share.
    String link = ".cogroup-" + UUID.randomUUID();
    job.getConfiguration().set(LINK, link);
    // Hadoop keeps these addresses in a list with commas between.
    job.addCacheFile(URI.create(file.toUri().toString().replace(",", "%2C") + "#" + link));
    return new DataOutputStream(new BufferedOutputStream(driver.fs.create(file, false)));
  }

  static DataInputStream open(JobContext task) throws IOException {
    return new DataInputStream(new BufferedInputStream(new FileInputStream(task.getConfiguration().get(LINK))));
  }
}
