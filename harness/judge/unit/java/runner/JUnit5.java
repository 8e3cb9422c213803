package gauntlet.unit;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * A test's id is that of its class, its method's name, and which run of that method it is. Run 0
 * stands for all runs.
 */
final class JUnit5 implements Engine {
  private static final String RUN = "test-template-invocation";

  private final Launcher launcher =
      LauncherFactory.create(
          LauncherConfig.builder()
              .enableTestEngineAutoRegistration(false)
              .enableTestExecutionListenerAutoRegistration(false)
              .addTestEngines(new JupiterTestEngine())
              .build());

  /** JUnit knows the runs of a parameterized test only once it makes them. So it makes empty ones. */
  public static final class Rehearsal implements InvocationInterceptor {
    @Override
    public void interceptBeforeAllMethod(
        Invocation<Void> call, ReflectiveInvocationContext<Method> what, ExtensionContext where) {
      try {
        call.proceed();
      } catch (Throwable needsTheStudent) {
        // It may prepare the parameters, and more often it does not.
      }
    }

    @Override
    public void interceptBeforeEachMethod(
        Invocation<Void> call, ReflectiveInvocationContext<Method> what, ExtensionContext where) {
      call.skip();
    }

    @Override
    public void interceptTestMethod(
        Invocation<Void> call, ReflectiveInvocationContext<Method> what, ExtensionContext where) {
      call.skip();
    }

    @Override
    public void interceptTestTemplateMethod(
        Invocation<Void> call, ReflectiveInvocationContext<Method> what, ExtensionContext where) {
      call.skip();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> T interceptTestFactoryMethod(
        Invocation<T> call, ReflectiveInvocationContext<Method> what, ExtensionContext where) {
      call.skip();
      return (T) Stream.empty();
    }
  }

  private TestPlan discover(List<? extends DiscoverySelector> selectors, boolean rehearses) {
    LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
    if (rehearses) {
      request.configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true");
    }
    return launcher.discover(request.selectors(selectors).build());
  }

  private static MethodSource methodOf(TestIdentifier test) {
    Object source = test.getSource().orElse(null);
    return source instanceof MethodSource ? (MethodSource) source : null;
  }

  private static List<TestIdentifier> methodsIn(TestPlan plan) {
    List<TestIdentifier> methods = new ArrayList<>();
    for (TestIdentifier root : plan.getRoots()) methods.addAll(plan.getDescendants(root));
    methods.removeIf(test -> methodOf(test) == null);
    return methods;
  }

  private static String idOf(TestIdentifier method) {
    return method.getParentId().get() + " " + methodOf(method).getMethodName();
  }

  @Override
  public List<Listed> list(Class<?> type) throws ReflectiveOperationException {
    TestPlan plan = discover(List.of(selectClass(type)), true);
    List<TestIdentifier> methods = methodsIn(plan);
    Set<TestIdentifier> skipped = new HashSet<>();
    Set<TestIdentifier> complete = new HashSet<>();
    launcher.execute(
        plan,
        new TestExecutionListener() {
          @Override
          public void executionSkipped(TestIdentifier test, String reason) {
            skipped.add(test);
            skipped.addAll(plan.getDescendants(test));
          }

          @Override
          public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            if (!result.getThrowable().isPresent()) complete.add(test);
          }
        });
    List<Listed> listed = new ArrayList<>();
    for (TestIdentifier test : methods) {
      MethodSource source = methodOf(test);
      Method method = source.getJavaMethod();
      if (skipped.contains(test) || method.isAnnotationPresent(Disabled.class)) continue;
      boolean isOverloaded = methods.stream().filter(m -> idOf(m).equals(idOf(test))).count() > 1;
      int runs = complete.contains(test) && !isOverloaded ? plan.getChildren(test).size() : 0;
      for (int run = Math.min(1, runs); run <= runs; ++run) {
        String variant = run == 0 ? "" : "[" + run + "]";
        Listed one =
            new Listed(idOf(test) + " " + run, source.getJavaClass(), method.getName(), variant);
        one.aliases.add(test.getDisplayName());
        listed.add(one.gradedBy(Arrays.asList(method.getAnnotations())));
      }
    }
    return listed;
  }

  @Override
  public void run(String id, Outcome outcome) throws ClassNotFoundException {
    String[] parts = id.split(" ");
    Class<?> type = Runner.load(UniqueId.parse(parts[0]).getSegments().get(1).getValue());
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (TestIdentifier test : methodsIn(discover(List.of(selectClass(type)), false))) {
      if (!idOf(test).equals(parts[0] + " " + parts[1])) continue;
      UniqueId method = UniqueId.parse(test.getUniqueId());
      boolean isWhole = parts[2].equals("0") || test.isTest();
      selectors.add(selectUniqueId(isWhole ? method : method.append(RUN, "#" + parts[2])));
    }
    TestPlan plan = discover(selectors, false);
    List<TestIdentifier> methods = methodsIn(plan);
    launcher.execute(
        plan,
        new TestExecutionListener() {
          @Override
          public void executionSkipped(TestIdentifier test, String reason) {
            outcome.skipped(reason);
          }

          @Override
          public void executionFinished(TestIdentifier test, TestExecutionResult result) {
            Throwable error = result.getThrowable().orElse(null);
            if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
              outcome.skipped(error == null ? "" : error.getMessage());
            } else if (error != null) {
              boolean isRun = test.isTest() && !methods.contains(test);
              outcome.failed(error, isRun ? test.getDisplayName() : "");
            } else if (test.isTest() && result.getStatus() != TestExecutionResult.Status.FAILED) {
              outcome.ended();
            }
          }
        });
  }
}
