package gauntlet.unit;

/** Thrown by a part of the teacher's code that does not compile with the student's. */
public final class Missing extends Error {
  private static final long serialVersionUID = 1;

  /** It fails the test even if the test catches it. */
  static volatile Missing first;

  /** The message is a whole report: a status, and then its text. */
  public Missing(String report) {
    super(report);
    if (first == null) first = this;
  }

  /** For an initializer, which must not end in a throw statement. */
  public static void raise(String report) {
    throw new Missing(report);
  }
}
