package gauntlet;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Runs a program that holds many edits, each time with another. repair/served_variants.cpp
 * describes the requests and the replies, and repair/schema.cpp the program's side of `state`.
 */
final class TryEdits {
  private static final int EDIT = 0, MOST_STEPS = 1, ENDING = 2, STEPS = 3, LINES = 4;
  private static final int FINISHED = 0, CRASHED = 1, STOPPED = 3, RUNNING = -1;
  private static final long[] state = new long[LINES + 4096];

  private static final class Loader extends ClassLoader {
    private final String folder;
    private final List<Class<?>> loaded = new ArrayList<>();

    Loader(String folder) {
      super(ClassLoader.getPlatformClassLoader());
      this.folder = folder;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try (InputStream file = new FileInputStream(new File(folder, name.replace('.', '/') + ".class"))) {
        byte[] bytes = file.readAllBytes();
        Class<?> made = defineClass(name, bytes, 0, bytes.length);
        if (!name.endsWith("GauntletSwitch")) loaded.add(made);
        return made;
      } catch (IOException missing) {
        throw new ClassNotFoundException(name);
      }
    }

    /** Whether a run, or the edit that it ran with, may have left something in a static field. */
    boolean remembers() {
      for (int i = 0; i < loaded.size(); ++i) {
        for (Field field : loaded.get(i).getDeclaredFields()) {
          if (Modifier.isStatic(field.getModifiers())) return true;
        }
      }
      return false;
    }
  }

  private static final class Printed extends ByteArrayOutputStream {
    private final long most;

    Printed(long most) {
      this.most = most;
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      if (count > most) state[MOST_STEPS] = 0;
      else super.write(bytes, start, length);
    }
  }

  private static void serve(String folder, String mainClass) throws Exception {
    Frames frames = new Frames();
    System.getProperties().put("gauntlet.state", state);
    Loader loader = new Loader(folder);
    for (;;) {
      ByteBuffer job = ByteBuffer.wrap(frames.read()).order(ByteOrder.LITTLE_ENDIAN);
      frames.read();
      String[] arguments = frames.readWords();
      Arrays.fill(state, 0);
      state[EDIT] = job.getLong();
      state[MOST_STEPS] = job.getLong();
      state[ENDING] = RUNNING;
      Printed printed = new Printed(job.getLong());
      System.setIn(new ByteArrayInputStream(frames.read()));
      System.setOut(new PrintStream(printed, true, "UTF-8"));
      System.setErr(new PrintStream(new Printed(1 << 20)));
      if (loader.remembers()) loader = new Loader(folder);
      Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      long ending = FINISHED;
      try {
        main.invoke(null, (Object) arguments);
      } catch (Throwable failure) {
        ending = CRASHED;
      }
      ByteBuffer facts = ByteBuffer.allocate(8 * state.length).order(ByteOrder.LITTLE_ENDIAN);
      if (state[STEPS] > state[MOST_STEPS]) state[ENDING] = STOPPED;
      facts.putLong(state[ENDING] == RUNNING ? ending : state[ENDING]).putLong(state[STEPS]);
      for (int line = job.getLong() != 0 ? LINES : state.length; line < state.length; ++line) {
        if (state[line] != 0) facts.putLong(line - LINES);
      }
      frames.write(printed.toByteArray());
      frames.write(Arrays.copyOf(facts.array(), facts.position()));
    }
  }

  public static void main(String[] arguments) throws Exception {
    try {
      serve(arguments[0], arguments[1]);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
