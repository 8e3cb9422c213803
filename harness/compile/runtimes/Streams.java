package gauntlet;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * What a program gets in place of java.lang.System while it shares a JVM. Its public members are
 * those that compile/runtimes/java_screen.cpp lets pass.
 */
public final class Streams {
  public static InputStream in;
  public static PrintStream out;
  public static PrintStream err;

  private static final Semaphore ended = new Semaphore(0);
  private static boolean endedWell;
  private static Printed printed;

  /** Like the real stream, this one holds single bytes back until it is flushed. */
  private static final class Printed extends BufferedOutputStream {
    Printed() {
      super(new ByteArrayOutputStream());
    }

    byte[] ifFlushed() {
      return count == 0 ? ((ByteArrayOutputStream) out).toByteArray() : null;
    }
  }

  public static void arraycopy(Object from, int start, Object to, int place, int count) {
    System.arraycopy(from, start, to, place, count);
  }

  public static String lineSeparator() {
    return System.lineSeparator();
  }

  /** The thread stops here for good, because no `finally` runs after the real exit. */
  public static void exit(int code) {
    end(code == 0);
    for (;;) LockSupport.park();
  }

  static void begin(byte[] input) throws IOException {
    String encoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
    printed = new Printed();
    in = new BufferedInputStream(new ByteArrayInputStream(input));
    out = new PrintStream(printed, true, encoding);
    err = new PrintStream(new ByteArrayOutputStream());
  }

  static void end(boolean well) {
    endedWell = well;
    ended.release();
  }

  /** Waits for the end of the program. Gives null unless it ended well, with nothing held back. */
  static byte[] awaitOutput() {
    ended.acquireUninterruptibly();
    return endedWell ? printed.ifFlushed() : null;
  }
}
