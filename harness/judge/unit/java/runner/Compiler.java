package gauntlet.unit;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Stands in for javac, and takes its arguments.
 *
 * <p>A part of the teacher's code that does not compile with the student's is set aside, and javac
 * is called again, until the rest compiles. So a missing method costs only the tests that need it.
 * With no student at all, what is left is enough to list the tests.
 */
public final class Compiler {
  // These files are written beside the classes.
  static final String TEACHERS_FILES = "gauntlet-teachers";
  static final String STUDENTS_FILES = "gauntlet-students";
  static final String TEST_CLASSES = "gauntlet-tests";
  static final String WHY_ABSENT = "gauntlet-absent";

  static final String NAME_A_REFERENCE = "Name a right program under 'reference'.";

  /** What the teacher's files are compiled with. */
  enum Side {
    NOBODY,
    REFERENCE,
    STUDENT
  }

  /** A mistake in the teacher's files. */
  static final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1;

    Fault(String file, long line, String cause, String remedy) {
      super(Runner.line(List.of("fault", file, Long.toString(Math.max(line, 0)), cause, remedy)));
    }
  }

  private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files =
      javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
  private final List<String> options = new ArrayList<>(List.of("-Xmaxerrs", "100000"));
  private final Map<String, TeachersFile> teachers = new LinkedHashMap<>();
  private final List<String> students = new ArrayList<>();
  private final Reasons reasons = new Reasons();
  private final boolean refusesWarnings;

  private Compiler(String[] arguments) throws IOException {
    for (String line : Files.readAllLines(Path.of(".unit/plan"))) {
      String[] entry = line.split("\t", 2);
      switch (entry[0]) {
        case "side":
          reasons.side = Side.valueOf(entry[1]);
          break;
        case "declared":
          reasons.declared.add(entry[1]);
          break;
        case "student":
          students.add(entry[1]);
          break;
        default:
          teachers.put(entry[1], new TeachersFile(entry[1], entry[0].equals("test"), reasons));
      }
    }
    options.addAll(Arrays.asList(arguments));
    // A warning about the teacher's code must not count against the student.
    refusesWarnings = options.removeIf("-Werror"::equals);
  }

  public static void main(String[] arguments) {
    try {
      if (!new Compiler(arguments).compile()) System.exit(1);
    } catch (Fault fault) {
      System.out.print(fault.getMessage());
      System.exit(2);
    } catch (IOException | RuntimeException | LinkageError error) {
      System.out.print(Runner.line(List.of("fault", "", "0", "javac failed: " + error, "")));
      System.exit(2);
    }
  }

  private boolean compile() throws IOException {
    boolean hasSetAside = false;
    for (boolean isFirst = true; ; isFirst = false) {
      DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
      List<JavaFileObject> sources = new ArrayList<>(teachers.values());
      files.getJavaFileObjectsFromStrings(students).forEach(sources::add);
      JavacTask task = (JavacTask) javac.getTask(null, files, said, options, null, sources);
      for (CompilationUnitTree unit : task.parse()) {
        TeachersFile file = teachers.get(unit.getSourceFile().getName());
        if (file != null) file.read(unit, Trees.instance(task).getSourcePositions());
        if (isFirst) noteNames(unit, file);
      }
      for (Diagnostic<? extends JavaFileObject> error : errorsIn(said, true)) {
        throw fileOf(error).fault(error, "Correct it.");
      }
      if (!errorsIn(said, false).isEmpty()) return refuse(said);
      if (isFirst && protectJUnitsNames()) continue;

      task.generate();
      List<Diagnostic<? extends JavaFileObject>> errors = errorsIn(said, true);
      if (!errorsIn(said, false).isEmpty()) return refuse(said);
      if (errors.isEmpty()) {
        describeFiles(hasSetAside);
        return true;
      }
      if (isFirst && reasons.side == Side.NOBODY) {
        for (Diagnostic<? extends JavaFileObject> error : errors) fileOf(error).checkAlone(error);
      }
      for (Diagnostic<? extends JavaFileObject> error : errors) fileOf(error).setAside(error);
      hasSetAside = false;
      for (TeachersFile file : teachers.values()) hasSetAside |= file.applyEdits();
      if (!hasSetAside) throw fileOf(errors.get(0)).fault(errors.get(0), "Correct it.");
    }
  }

  private TeachersFile fileOf(Diagnostic<? extends JavaFileObject> message) {
    return message.getSource() == null ? null : teachers.get(message.getSource().getName());
  }

  private List<Diagnostic<? extends JavaFileObject>> errorsIn(
      DiagnosticCollector<JavaFileObject> said, boolean ofTeacher) {
    List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();
    for (Diagnostic<? extends JavaFileObject> message : said.getDiagnostics()) {
      boolean isWarning = message.getKind().name().endsWith("WARNING");
      boolean counts =
          message.getKind() == Diagnostic.Kind.ERROR
              || (isWarning && refusesWarnings && !ofTeacher && message.getSource() != null);
      if (counts && ofTeacher == (fileOf(message) != null)) errors.add(message);
    }
    return errors;
  }

  private boolean refuse(DiagnosticCollector<JavaFileObject> said) {
    for (Diagnostic<? extends JavaFileObject> error : errorsIn(said, false)) {
      if (error.getSource() == null) throw new Fault("", 0, error.getMessage(null), "");
      System.err.println(error);
    }
    return false;
  }

  private void noteNames(CompilationUnitTree unit, TeachersFile file) {
    String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
    if (file != null) reasons.teachersPackages.add(prefix);
    for (Tree type : unit.getTypeDecls()) {
      if (!(type instanceof ClassTree)) continue;
      String name = ((ClassTree) type).getSimpleName().toString();
      if (file == null) reasons.studentsClasses.put(name, prefix + name);
      if (file != null && file.isTest) file.classes.add(prefix + name);
    }
    Set<String> names = file == null ? reasons.studentsNames : reasons.teachersNames;
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree type, Void nothing) {
        names.add(type.getSimpleName().toString());
        return super.visitClass(type, nothing);
      }

      @Override
      public Void visitMethod(MethodTree method, Void nothing) {
        names.add(method.getName().toString());
        return null;
      }

      @Override
      public Void visitVariable(VariableTree field, Void nothing) {
        names.add(field.getName().toString());
        return null;
      }
    }.scan(unit, null);
  }

  /** A student's class Test or Assert would win over the one that `import org.junit.*` means. */
  private boolean protectJUnitsNames() {
    Set<String> names = new TreeSet<>(reasons.studentsClasses.keySet());
    names.removeIf(name -> !name.matches("Test|Assert(ions)?|(Before|After)(Class|Each|All)?"));
    boolean hasChanged = false;
    for (TeachersFile file : teachers.values()) {
      file.importByName(names);
      hasChanged |= file.applyEdits();
    }
    return hasChanged;
  }

  private void describeFiles(boolean hasSetAside) throws IOException {
    Path folder = Path.of(options.get(options.lastIndexOf("-d") + 1));
    List<String> classes = new ArrayList<>();
    for (TeachersFile file : teachers.values()) {
      for (String name : file.classes) {
        boolean isMade = Files.exists(folder.resolve(name.replace('.', '/') + ".class"));
        if (isMade) classes.add(name + "\t" + file.getName());
      }
    }
    Files.write(folder.resolve(TEST_CLASSES), classes);
    Files.write(folder.resolve(TEACHERS_FILES), plainNames(teachers.keySet()));
    Files.write(folder.resolve(STUDENTS_FILES), plainNames(students));
    Files.writeString(folder.resolve(WHY_ABSENT), reasons.whyAbsent);
    if (reasons.hasMisfit) Files.createFile(folder.resolve("gauntlet-misfit"));
    if (!hasSetAside) Files.createFile(folder.resolve("gauntlet-whole"));
  }

  private static List<String> plainNames(Iterable<String> paths) {
    List<String> names = new ArrayList<>();
    for (String path : paths) names.add(path.substring(path.lastIndexOf('/') + 1));
    return names;
  }
}
