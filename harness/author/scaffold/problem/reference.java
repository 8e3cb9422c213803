// The model solution. Its output is the answer to each case.
import java.util.Scanner;

class Reference {
  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    int count = input.nextInt();
    long endingHere = input.nextLong();
    long best = endingHere;
    for (int i = 1; i < count; ++i) {
      endingHere = Math.max(endingHere, 0) + Long.parseLong(input.next());
      best = Math.max(best, endingHere);
    }
    System.out.println(best);
  }
}
