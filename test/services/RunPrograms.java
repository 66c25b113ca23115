package harness;

import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/** Runs many programs in one JVM. Each line of a file is a class and its arguments, between tabs. */
public class RunPrograms {
  public static void main(String[] args) throws Exception {
    for (String line : Files.readAllLines(Paths.get(args[0]))) {
      String[] words = line.split("\t");
      System.err.println("Running " + line);
      Object arguments = Arrays.copyOfRange(words, 1, words.length);
      Class.forName(words[0]).getMethod("main", String[].class).invoke(null, arguments);
    }
  }
}
