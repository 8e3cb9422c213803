package gauntlet.unit;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the one test that is asked for, or lists the tests. unit_tests.hpp describes the files. */
public final class Runner {
  /** The arguments are the framework, the program's folder, the request and the report. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[1]);
    Path request = Path.of(arguments[2]);
    String[] asked = Files.readString(request).split("\n", 2);
    Files.delete(request);
    PrintStream[] streams = {System.out, System.err};

    String text = asked[1].isEmpty() ? list(folder, arguments[0]) : run(folder, asked[1]);
    try (OutputStream report = new FileOutputStream(arguments[3])) {
      report.write(asked[0].concat("\n").concat(text).getBytes(StandardCharsets.UTF_8));
    }
    for (PrintStream stream : streams) stream.flush();
    // Neither a thread that still runs nor a shutdown hook belongs to the test.
    try {
      Runtime.getRuntime().halt(0);
    } catch (SecurityException trapOfTheTests) {
      // Then the program ends with this method.
    }
  }

  /** By name, because only the engine that is installed has been compiled. */
  private static Engine engine(char version) throws ReflectiveOperationException {
    String name = "gauntlet.unit.JUnit" + version;
    return (Engine) Class.forName(name).getDeclaredConstructor().newInstance();
  }

  private static String run(Path folder, String id) throws IOException {
    Outcome outcome =
        new Outcome(
            Files.readAllLines(folder.resolve(Compiler.TEACHERS_FILES)),
            Files.readAllLines(folder.resolve(Compiler.STUDENTS_FILES)),
            Files.readString(folder.resolve(Compiler.WHY_ABSENT)));
    try {
      engine(id.charAt(0)).run(id.substring(2), outcome);
    } catch (ClassNotFoundException leftOut) {
      // The outcome knows why.
    } catch (Throwable error) {
      outcome.failed(error, "");
    }
    return outcome.report();
  }

  private static String list(Path folder, String framework) throws IOException {
    Map<String, String> lines = new LinkedHashMap<>();
    for (String entry : Files.readAllLines(folder.resolve(Compiler.TEST_CLASSES))) {
      String[] classAndFile = entry.split("\t");
      try {
        List<Class<?>> types = new ArrayList<>();
        addWithInner(load(classAndFile[0]), types);
        for (char version : (framework.equals("junit5") ? "54" : "4").toCharArray()) {
          for (Class<?> type : types) {
            if (Modifier.isAbstract(type.getModifiers())) continue;
            List<Engine.Listed> tests = engine(version).list(type);
            tests.sort(Comparator.comparing(test -> test.name.replaceAll("\\[.*", "")));
            for (Engine.Listed test : tests) lines.putIfAbsent(test.id, lineOf(version, test));
          }
        }
      } catch (Throwable error) {
        Missing missing = Missing.first;
        String cause = missing == null ? error.getMessage() : "they need the student's code";
        String remedy = missing == null ? "Correct it." : Compiler.NAME_A_REFERENCE;
        return line(
            List.of("fault", classAndFile[1], "0", "the tests cannot be listed: " + cause, remedy));
      }
    }
    return String.join("", lines.values());
  }

  static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, false, Runner.class.getClassLoader());
  }

  private static void addWithInner(Class<?> type, List<Class<?>> types) {
    types.add(type);
    Class<?>[] inner = type.getDeclaredClasses();
    Arrays.sort(inner, Comparator.comparing(Class::getName));
    for (Class<?> one : inner) {
      if (Modifier.isStatic(one.getModifiers())) addWithInner(one, types);
    }
  }

  private static String lineOf(char version, Engine.Listed test) {
    List<String> fields = new ArrayList<>();
    fields.addAll(List.of("test", version + " " + test.id, test.name, test.weight));
    fields.addAll(test.aliases);
    return line(fields);
  }

  static String line(List<String> fields) {
    List<String> plain = new ArrayList<>(fields);
    plain.replaceAll(field -> field.replaceAll("[\t\r\n]+", " "));
    return String.join("\t", plain) + "\n";
  }
}
