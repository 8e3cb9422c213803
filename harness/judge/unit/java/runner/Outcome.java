package gauntlet.unit;

import java.util.List;
import java.util.NoSuchElementException;

/** Collects what JUnit says about one test, and words the report. */
final class Outcome {
  private final List<String> teachersFiles;
  private final List<String> studentsFiles;
  private final String whyAbsent;
  private String trouble;
  private boolean hasEnded;

  Outcome(List<String> teachersFiles, List<String> studentsFiles, String whyAbsent) {
    this.teachersFiles = teachersFiles;
    this.studentsFiles = studentsFiles;
    this.whyAbsent = whyAbsent;
  }

  synchronized void ended() {
    hasEnded = true;
  }

  synchronized void skipped(String reason) {
    if (trouble == null) trouble = "skipped\n" + (reason == null ? "" : reason);
  }

  /** `variant` names the run of a parameterized test, or is empty. */
  synchronized void failed(Throwable error, String variant) {
    if (trouble != null) return;
    // First, because the methods of a student's exception may fail too.
    trouble = "crashed\n" + error.getClass().getSimpleName();
    trouble = describe(error) + (variant.isEmpty() ? "" : "\nin " + variant);
  }

  synchronized String report() {
    if (Missing.first != null) return Missing.first.getMessage();
    if (trouble != null) return trouble;
    return hasEnded ? "passed\n" : whyAbsent;
  }

  private String describe(Throwable error) {
    if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
      error = error.getCause();
    }
    String kind = error.getClass().getSimpleName();
    String said = error.getMessage() == null ? "" : error.getMessage();
    boolean isAssertion = error instanceof AssertionError;
    boolean isLate = kind.equals("TestTimedOutException") || kind.equals("TimeoutException");
    String text = isAssertion || isLate ? said : kind + (said.isEmpty() ? "" : ": " + said);
    if (text.isEmpty()) text = nameOfAssertion(error) + " failed";
    if (error instanceof NoSuchElementException && isFromScanner(error)) {
      text = "Your code asked for more input than the test gives";
    }
    StackTraceElement own = firstIn(studentsFiles, error);
    if (own == null && error.getCause() != null) own = firstIn(studentsFiles, error.getCause());
    if (own != null) text += " (" + own.getFileName() + ", line " + own.getLineNumber() + ")";
    StackTraceElement test = firstIn(teachersFiles, error);
    if (test != null) text += "\nat " + test.getFileName() + ":" + test.getLineNumber();
    return (isLate ? "late" : isAssertion ? "failed" : "crashed") + "\n" + text;
  }

  private static boolean isFromScanner(Throwable error) {
    StackTraceElement[] frames = error.getStackTrace();
    return error.getClass() == NoSuchElementException.class
        && frames.length > 0
        && frames[0].getClassName().equals("java.util.Scanner");
  }

  private static String nameOfAssertion(Throwable error) {
    String name = "an assertion";
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!frame.getClassName().matches("(org\\.)?junit\\..*")) break;
      if (frame.getMethodName().startsWith("assert")) name = frame.getMethodName();
    }
    return name;
  }

  private static StackTraceElement firstIn(List<String> files, Throwable error) {
    for (StackTraceElement frame : error.getStackTrace()) {
      if (frame.getModuleName() == null && files.contains(frame.getFileName())) return frame;
    }
    return null;
  }
}
