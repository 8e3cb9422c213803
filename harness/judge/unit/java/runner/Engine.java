package gauntlet.unit;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One version of JUnit. */
interface Engine {
  /** The tests of a class. Those that the teacher has switched off are left out. */
  List<Listed> list(Class<?> type) throws Throwable;

  void run(String id, Outcome outcome) throws Throwable;

  /** A test of the list. Its aliases are other names by which a problem file may call it. */
  final class Listed {
    final String id;
    final String name;
    final List<String> aliases = new ArrayList<>();
    String weight = "";

    /** `variant` tells the runs of a parameterized test apart, as in "[2]". */
    Listed(String id, Class<?> type, String method, String variant) {
      String simple = type.getName().replaceAll(".*\\.", "").replace('$', '.');
      this.id = id;
      name = simple + "." + method + variant;
      aliases.addAll(Arrays.asList(simple.split("\\.")));
      aliases.addAll(List.of(method, method + variant, simple, simple + "." + method));
      aliases.add(type.getName() + "." + method + variant);
    }

    /** Every course has its own copy of this annotation, so it is known by its name. */
    Listed gradedBy(Iterable<Annotation> annotations) throws ReflectiveOperationException {
      for (Annotation annotation : annotations) {
        if (!annotation.annotationType().getSimpleName().equals("GradedTest")) continue;
        for (java.lang.reflect.Method element : annotation.annotationType().getDeclaredMethods()) {
          element.setAccessible(true);
          String value = String.valueOf(element.invoke(annotation));
          if (List.of("max_score", "points").contains(element.getName())) weight = value;
          if (List.of("name", "number").contains(element.getName())) aliases.add(value);
        }
      }
      return this;
    }
  }
}
