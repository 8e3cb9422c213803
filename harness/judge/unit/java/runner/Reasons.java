package gauntlet.unit;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;

/** Says why a part of the teacher's code was set aside, as a report for the student. */
final class Reasons {
  private static final Pattern SYMBOL =
      Pattern.compile("symbol: +(?:static |[a-z]+ )?(?:<.*>)?([^\\s(]+)");
  private static final Pattern PACKAGE = Pattern.compile("package (\\S+) does not exist");

  Compiler.Side side;
  final Set<String> declared = new TreeSet<>(); // the classes that the problem asks for
  final Set<String> teachersPackages = new TreeSet<>();
  final Set<String> teachersNames = new TreeSet<>();
  final Set<String> studentsNames = new TreeSet<>();
  final Map<String, String> studentsClasses = new HashMap<>(); // their full names
  String whyAbsent = "failed\nthe test is not there when the tests are built with your code";

  boolean hasMisfit; // some call does not compile, and no name is plainly missing

  // What needs a part that was taken out fails for the same reason as that part.
  private final Map<String, String> ofRemoved = new HashMap<>();

  static String textOf(Diagnostic<?> error) {
    return error.getMessage(Locale.ROOT);
  }

  /** The name that javac did not find, or an empty text. */
  static String symbolOf(Diagnostic<?> error) {
    for (Pattern pattern : new Pattern[] {SYMBOL, PACKAGE}) {
      Matcher found = pattern.matcher(textOf(error));
      if (found.find()) return found.group(1);
    }
    return "";
  }

  boolean isRemoved(String name) {
    return ofRemoved.containsKey(name);
  }

  void noteRemoval(Object name, String report) {
    ofRemoved.putIfAbsent(name.toString(), report);
  }

  String reportFor(Diagnostic<?> error) {
    String symbol = symbolOf(error);
    if (isRemoved(symbol)) return ofRemoved.get(symbol);
    if (error.getCode().equals("compiler.err.doesnt.exist") && symbol.matches("[a-z].*")) {
      return "failed\nYour code is not in the package " + symbol + ". Check its package line.";
    }
    if (studentsClasses.containsKey(symbol)) {
      String name = studentsClasses.get(symbol);
      return "failed\nThe tests cannot find your class " + name + ". Check its package line.";
    }
    if (!symbol.isEmpty() && !studentsNames.contains(symbol)) {
      return "missing\n" + symbol + "\n" + cut(String.join(" ", studentsNames));
    }
    hasMisfit = true;
    String said = cut(textOf(error).replaceAll("\\bjava\\.(lang|util)\\.", ""));
    return "failed\nYour code cannot be called as the assignment wants: " + said;
  }

  /** Such a class may inherit its methods from one of the student's. */
  boolean isAboutTeachersClass(Diagnostic<?> error) {
    String place = textOf(error).replaceAll("(?s).*location:", "");
    return Arrays.stream(place.split("\\W+")).anyMatch(teachersNames::contains);
  }

  /** Whether an import that was not found can only be of a library. */
  boolean isLibrary(String name) {
    String[] parts = name.split("\\.");
    if (!name.matches("(org|com|net|io|edu|javax?|jakarta)\\..*\\..*")) return false;
    for (String part : parts) {
      if (declared.contains(part)) return false;
    }
    String owner = parts[0] + "." + parts[1] + ".";
    return !owner.equals("com.gradescope.")
        && teachersPackages.stream().noneMatch(known -> known.startsWith(owner));
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), 3000));
  }
}
