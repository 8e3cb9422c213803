package com.gradescope.jh61b.grader;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Stands in for Gradescope's annotation, where the teacher's files do not have it. */
@Retention(RetentionPolicy.RUNTIME)
public @interface GradedTest {
  double max_score() default 1;

  String name() default "";

  String number() default "";

  String visibility() default "visible";
}
