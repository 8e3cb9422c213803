package gauntlet.unit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** A test's id is its class, its method, and which run of that method it is. */
final class JUnit4 implements Engine {
  private static boolean hasTests(Class<?> type) {
    RunWith runner = type.getAnnotation(RunWith.class);
    // A suite only names other classes, which are listed by themselves.
    if (runner != null) return !runner.value().getSimpleName().matches("Suite|Enclosed|Categories");
    if (junit.framework.TestCase.class.isAssignableFrom(type)) return true;
    for (Class<?> base = type; base != null; base = base.getSuperclass()) {
      for (Method method : base.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Test.class)) return true;
      }
    }
    return false;
  }

  private static String methodOf(Description test) {
    return test.getDisplayName().split("[\\[(]", 2)[0];
  }

  private static Map<String, Description> testsOf(Class<?> type, Description all) {
    Map<String, Description> tests = new LinkedHashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    List<Description> waiting = new ArrayList<>(all.getChildren());
    while (!waiting.isEmpty()) {
      Description next = waiting.remove(0);
      waiting.addAll(0, next.getChildren());
      if (!next.isTest()) continue;
      int run = counts.merge(methodOf(next), 1, Integer::sum);
      tests.put(type.getName() + " " + methodOf(next) + " " + run, next);
    }
    return tests;
  }

  @Override
  public List<Listed> list(Class<?> type) throws Throwable {
    List<Listed> listed = new ArrayList<>();
    if (!hasTests(type) || type.isAnnotationPresent(Ignore.class)) return listed;
    org.junit.runner.Runner runner = Request.aClass(type).getRunner();
    if (runner instanceof ErrorReportingRunner) {
      throw new JUnitCore().run(runner).getFailures().get(0).getException();
    }
    for (Map.Entry<String, Description> entry : testsOf(type, runner.getDescription()).entrySet()) {
      Description test = entry.getValue();
      if (test.getAnnotation(Ignore.class) != null) continue;
      String variant = test.getMethodName().substring(methodOf(test).length());
      Listed one = new Listed(entry.getKey(), type, methodOf(test), variant);
      listed.add(one.gradedBy(test.getAnnotations()));
    }
    return listed;
  }

  @Override
  public void run(String id, Outcome outcome) throws ClassNotFoundException {
    Class<?> type = Runner.load(id.split(" ")[0]);
    Request request = Request.aClass(type);
    if (request.getRunner() instanceof ErrorReportingRunner) {
      outcome.failed(new JUnitCore().run(request).getFailures().get(0).getException(), "");
      return;
    }
    Description wanted = testsOf(type, request.getRunner().getDescription()).get(id);
    if (wanted == null) return;
    JUnitCore core = new JUnitCore();
    core.addListener(
        new RunListener() {
          @Override
          public void testFinished(Description test) {
            outcome.ended();
          }

          @Override
          public void testFailure(Failure failure) {
            outcome.failed(failure.getException(), "");
          }

          @Override
          public void testAssumptionFailure(Failure failure) {
            outcome.skipped(failure.getMessage());
          }
        });
    core.run(request.filterWith(Filter.matchMethodDescription(wanted)));
  }
}
