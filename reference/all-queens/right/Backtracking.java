import java.util.Scanner;

/** all-queens, by plain backtracking: a square is safe if no queen in an earlier row attacks it. */
public class Backtracking {
  static boolean safe(int[] columnOf, int row, int column) {
    for (int above = 0; above < row; above++) {
      if (columnOf[above] == column || Math.abs(columnOf[above] - column) == row - above) {
        return false;
      }
    }
    return true;
  }

  static void place(int[] columnOf, int row) {
    if (row == columnOf.length) {
      StringBuilder line = new StringBuilder();
      for (int column : columnOf) {
        line.append(column).append(' ');
      }
      System.out.println(line);
      return;
    }
    for (int column = 1; column <= columnOf.length; column++) {
      if (safe(columnOf, row, column)) {
        columnOf[row] = column;
        place(columnOf, row + 1);
      }
    }
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    for (int left = input.nextInt(); left > 0; left--) {
      place(new int[input.nextInt()], 0);
      System.out.println();
    }
  }
}
