package gauntlet.unit;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.SimpleJavaFileObject;

/** A source of the teacher's, from which parts can be set aside. Every line keeps its number. */
final class TeachersFile extends SimpleJavaFileObject {
  private static final String TEST_MARKS = "Test|ParameterizedTest|RepeatedTest|TestFactory|Theory";
  private static final String KEPT_MARKS =
      "(Before|After)(Class|Each|All)?|GradedTest|DisplayName|Disabled|Ignore";
  private static final String CORRECT_OR_SHOW =
      "Correct it. Does this line need the student's code? " + Compiler.NAME_A_REFERENCE;
  // A name may come from a student's class by a static import, or by inheritance.
  private static final Pattern BORROWS_NAMES =
      Pattern.compile(
          "import\\s+static\\s+(?!org\\.junit|org\\.hamcrest|java\\.)|\\b(extends|implements)\\b"
              + "|new\\s+[\\w.<>]+\\([^()]*\\)\\s*\\{");

  final boolean isTest;
  final List<String> classes = new ArrayList<>();

  private final String name;
  private final Reasons reasons;
  private final boolean borrowsNames;
  private String text;
  private CompilationUnitTree unit;
  private SourcePositions positions;
  private final TreeMap<Integer, Map.Entry<Integer, String>> edits = new TreeMap<>(); // by start

  TeachersFile(String name, boolean isTest, Reasons reasons) throws IOException {
    super(Path.of(name).toUri(), Kind.SOURCE);
    this.name = name;
    this.isTest = isTest;
    this.reasons = reasons;
    text = new String(Files.readAllBytes(Path.of(name)), "UTF-8");
    borrowsNames = BORROWS_NAMES.matcher(text).find();
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public CharSequence getCharContent(boolean ignoresErrors) {
    return text;
  }

  void read(CompilationUnitTree parsed, SourcePositions places) {
    unit = parsed;
    positions = places;
  }

  Compiler.Fault fault(Diagnostic<?> error, String remedy) {
    String with = reasons.side == Compiler.Side.REFERENCE ? " with the reference" : "";
    String cause = "this does not compile" + with + ": " + Reasons.textOf(error);
    return new Compiler.Fault(name, error.getLineNumber(), cause.replaceAll("\\s+", " "), remedy);
  }

  /** Throws for an error that no student's code can cure. */
  void checkAlone(Diagnostic<?> error) {
    if (error.getCode().matches("compiler.err.(prob.found.req|already.defined|class.public.*)")) {
      throw fault(error, "Correct it.");
    }
    // javac says nothing about the methods of a class that it has not found.
    boolean isMethodOfObject =
        error.getCode().equals("compiler.err.cant.resolve.location.args")
            && text.charAt((int) error.getPosition()) == '.';
    if (isMethodOfObject && !reasons.isAboutTeachersClass(error)) throw fault(error, "Correct it.");
    ImportTree line = around(unit.getImports(), error);
    if (line != null && reasons.isLibrary(line.getQualifiedIdentifier().toString())) {
      throw fault(
          error,
          "Add a library's jar to 'classpath' under 'build', or a student's file to 'submit'.");
    }
  }

  void importByName(Set<String> names) {
    for (ImportTree line : unit.getImports()) {
      String imported = line.getQualifiedIdentifier().toString();
      if (line.isStatic() || !imported.matches("org\\.junit(\\.jupiter\\.api)?\\.\\*")) continue;
      StringBuilder lines = new StringBuilder();
      for (String one : names) {
        String full = imported.replace("*", one);
        if (ClassLoader.getSystemResource(full.replace('.', '/') + ".class") == null) continue;
        lines.append("import ").append(full).append(';');
      }
      if (lines.length() > 0) replace(line, textOf(line) + lines);
    }
  }

  /** Sets aside the smallest part that holds the error. */
  void setAside(Diagnostic<?> error) {
    String report = reasons.reportFor(error);
    ImportTree line = around(unit.getImports(), error);
    if (line != null) {
      reasons.noteRemoval(line.getQualifiedIdentifier().toString().replaceAll(".*\\.", ""), report);
      replace(line, "");
      return;
    }
    Tree part = around(unit.getTypeDecls(), error);
    for (Tree inner = part; inner != null; ) {
      part = inner;
      inner = part instanceof ClassTree ? around(((ClassTree) part).getMembers(), error) : null;
    }
    boolean isMain = part instanceof MethodTree && nameOf(part).equals("main");
    boolean isUnfit = reasons.side == Compiler.Side.REFERENCE || isMisspeltCall(error);
    if (part == null || (isUnfit && !isMain)) throw fault(error, "Correct it.");

    String raise = "{ throw new gauntlet.unit.Missing(" + literal(report) + "); }";
    if (part instanceof MethodTree) {
      setMethodAside((MethodTree) part, error, report, raise);
    } else if (part instanceof BlockTree) {
      String start = ((BlockTree) part).isStatic() ? "static " : "";
      replace(part, start + "{ gauntlet.unit.Missing.raise(" + literal(report) + "); }");
    } else {
      remove(part, error, report);
    }
  }

  private boolean isMisspeltCall(Diagnostic<?> error) {
    return isTest
        && !borrowsNames
        && error.getCode().matches("compiler.err.cant.resolve(.location)?.args")
        && Character.isJavaIdentifierStart(text.charAt((int) error.getPosition()))
        && text.startsWith(Reasons.symbolOf(error), (int) error.getPosition())
        && !reasons.isRemoved(Reasons.symbolOf(error));
  }

  private void setMethodAside(MethodTree method, Diagnostic<?> error, String report, String raise) {
    BlockTree body = method.getBody();
    boolean isAside = body != null && textOf(body).startsWith("{ throw new gauntlet.unit.");
    if (body != null && holds(body, error) && !isAside) {
      replace(body, raise);
      return;
    }
    // Its heading does not compile. JUnit must still find a test, or a set-up, of this name.
    StringBuilder heading = new StringBuilder();
    for (AnnotationTree mark : method.getModifiers().getAnnotations()) {
      String type = mark.getAnnotationType().toString();
      String plain = type.replaceAll(".*\\.", "");
      if (holds(mark.getAnnotationType(), error)) throw fault(error, "Import this annotation.");
      if (plain.matches(TEST_MARKS)) {
        String test = plain.equals("Theory") ? "org.junit.Test" : "org.junit.jupiter.api.Test";
        heading.append('@').append(plain.equals("Test") ? type : test).append(' ');
      } else if (plain.matches(KEPT_MARKS)) {
        if (holds(mark, error)) throw fault(error, CORRECT_OR_SHOW);
        heading.append(mark).append(' ');
      }
    }
    // JUnit 3 knows these by their names.
    boolean isKnown = isTest && nameOf(method).matches("test.*|setUp|tearDown");
    if (heading.length() == 0 && !(isKnown && method.getParameters().isEmpty())) {
      remove(method, error, report);
      return;
    }
    heading.append("public ");
    if (method.getModifiers().getFlags().contains(Modifier.STATIC)) heading.append("static ");
    replace(method, heading + "void " + method.getName() + "() " + raise);
  }

  private void remove(Tree part, Diagnostic<?> error, String report) {
    if (part instanceof ClassTree && isTest && textOf(part).contains("Test")) {
      if (reasons.side == Compiler.Side.NOBODY) throw fault(error, CORRECT_OR_SHOW);
      reasons.whyAbsent = report;
    }
    reasons.noteRemoval(nameOf(part), report);
    int end = end(part);
    // Fields that are declared together start at the same place, and go together.
    while (part instanceof VariableTree && text.charAt(end - 1) != ';' && end < text.length()) {
      end = endOfNextField(part, end);
    }
    edit(start(part), end, "");
  }

  private int endOfNextField(Tree field, int after) {
    List<Tree> waiting = new ArrayList<>(unit.getTypeDecls());
    while (!waiting.isEmpty()) {
      Tree next = waiting.remove(0);
      if (next instanceof ClassTree) waiting.addAll(((ClassTree) next).getMembers());
      if (next instanceof VariableTree && start(next) == start(field) && end(next) > after) {
        return end(next);
      }
    }
    return text.length();
  }

  /** Returns whether the text has changed. */
  boolean applyEdits() {
    StringBuilder edited = new StringBuilder();
    int done = 0;
    for (Map.Entry<Integer, Map.Entry<Integer, String>> edit : edits.entrySet()) {
      if (edit.getKey() < done) continue;
      edited.append(text, done, edit.getKey()).append(edit.getValue().getValue());
      done = edit.getValue().getKey();
      edited.append(text.substring(edit.getKey(), done).replaceAll("[^\r\n]", ""));
    }
    String before = text;
    text = edited.append(before, done, before.length()).toString();
    edits.clear();
    return !text.equals(before);
  }

  private void replace(Tree part, String with) {
    edit(start(part), end(part), with);
  }

  /** The first error of a part gives its reason. */
  private void edit(int start, int end, String with) {
    edits.merge(start, Map.entry(end, with), (old, next) -> old.getKey() < end ? next : old);
  }

  private int start(Tree part) {
    return (int) positions.getStartPosition(unit, part);
  }

  private int end(Tree part) {
    return (int) positions.getEndPosition(unit, part);
  }

  private String textOf(Tree part) {
    return text.substring(start(part), end(part));
  }

  private boolean holds(Tree part, Diagnostic<?> error) {
    return start(part) <= error.getPosition() && error.getPosition() < end(part);
  }

  private <T extends Tree> T around(List<T> parts, Diagnostic<?> error) {
    return parts.stream().filter(part -> holds(part, error)).findFirst().orElse(null);
  }

  private static String nameOf(Tree part) {
    if (part instanceof MethodTree) return ((MethodTree) part).getName().toString();
    if (part instanceof VariableTree) return ((VariableTree) part).getName().toString();
    return part instanceof ClassTree ? ((ClassTree) part).getSimpleName().toString() : "";
  }

  private static String literal(String value) {
    String escaped = value.replace("\\", "\\\\").replace("\"", "\\\"");
    return '"' + escaped.replace("\r", "").replace("\n", "\\n") + '"';
  }
}
