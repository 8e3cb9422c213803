package gauntlet;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Runs one program on several inputs in one JVM. Its classes are loaded anew for each input, so its
 * static fields start afresh. The first run that does not end well ends the batch.
 * compile/runtimes/shared_runtimes.cpp describes the requests and the replies.
 */
final class RunCases {
  private static final class ProgramLoader extends ClassLoader {
    // Two entries of a constant pool. They are equally long, so nothing else in the file moves.
    private static final String SYSTEM = "\1\0\20java/lang/System";
    private static final String STREAMS = "\1\0\20gauntlet/Streams";

    private final String folder;

    ProgramLoader(String folder) {
      super(ClassLoader.getPlatformClassLoader());
      this.folder = folder;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.equals(Streams.class.getName())) return Streams.class;
      try (InputStream file = new FileInputStream(new File(folder, name.replace('.', '/') + ".class"))) {
        String text = new String(file.readAllBytes(), StandardCharsets.ISO_8859_1);
        byte[] bytes = text.replace(SYSTEM, STREAMS).getBytes(StandardCharsets.ISO_8859_1);
        return defineClass(name, bytes, 0, bytes.length);
      } catch (IOException missing) {
        throw new ClassNotFoundException(name);
      }
    }
  }

  private static boolean runsWell(String folder, String mainClass, String[] arguments) {
    try {
      Method main = new ProgramLoader(folder).loadClass(mainClass).getMethod("main", String[].class);
      if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) return false;
      main.setAccessible(true);
      main.invoke(null, (Object) arguments);
      return true;
    } catch (Throwable failure) {
      return false;
    }
  }

  private static void serve(String folder, String mainClass) throws IOException {
    Frames frames = new Frames();
    Locale locale = Locale.getDefault();
    Locale forFormats = Locale.getDefault(Locale.Category.FORMAT);
    for (;;) {
      String[] arguments = frames.readWords();
      Streams.begin(frames.read());
      Locale.setDefault(locale);
      Locale.setDefault(Locale.Category.FORMAT, forFormats);
      long started = System.nanoTime();
      // This is no lambda, because the first of those costs a JVM 20 ms.
      new Thread("main") {
        @Override
        public void run() {
          Streams.end(runsWell(folder, mainClass, arguments));
        }
      }.start();
      byte[] output = Streams.awaitOutput();
      if (output == null) return;
      double seconds = (System.nanoTime() - started) / 1e9;
      frames.write(output);
      frames.write(seconds + " " + seconds);
    }
  }

  public static void main(String[] arguments) throws IOException {
    try {
      serve(arguments[0], arguments[1]);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
