// Wrong: it lets the run be empty, so it never prints less than 0.
import java.util.Scanner;

class EmptyRun {
  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    long best = 0;
    long endingHere = 0;
    for (int count = input.nextInt(); count > 0; --count) {
      endingHere = Math.max(endingHere + Long.parseLong(input.next()), 0);
      best = Math.max(best, endingHere);
    }
    System.out.println(best);
  }
}
