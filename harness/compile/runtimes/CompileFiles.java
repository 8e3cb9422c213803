package gauntlet;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Runs javac for one request after another. See compile/runtimes/resident_compilers.cpp. */
final class CompileFiles {
  public static void main(String[] unused) throws IOException {
    // Otherwise javac would find this program's classes, in place of the working folder.
    System.setProperty("java.class.path", ".");
    Frames frames = new Frames();
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    for (;;) {
      StringWriter said = new StringWriter();
      long before = threads.getCurrentThreadCpuTime();
      int code = com.sun.tools.javac.Main.compile(frames.readWords(), new PrintWriter(said, true));
      // Other codes tell of a fault of javac itself, after which its state is in doubt.
      if (code > 1) return;
      long milliseconds = (threads.getCurrentThreadCpuTime() - before) / 1000000;
      frames.write((code == 0 ? "+" : "-") + milliseconds + " " + said);
    }
  }
}
