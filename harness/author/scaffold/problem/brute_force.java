// A slow solution that is plainly right: it tries every run.
import java.util.Scanner;

class BruteForce {
  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    long[] values = new long[input.nextInt()];
    for (int i = 0; i < values.length; ++i) {
      values[i] = input.nextLong();
    }
    long best = values[0];
    for (int first = 0; first < values.length; ++first) {
      long sum = 0;
      for (int last = first; last < values.length; ++last) {
        sum += values[last];
        best = Math.max(best, sum);
      }
    }
    System.out.println(best);
  }
}
