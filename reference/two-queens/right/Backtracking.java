import java.util.Scanner;

/** two-queens, by plain backtracking: for each placement of black, search for those of white. */
public class Backtracking {
  static boolean safe(int[] columnOf, int row, int column) {
    for (int above = 0; above < row; above++) {
      if (columnOf[above] == column || Math.abs(columnOf[above] - column) == row - above) {
        return false;
      }
    }
    return true;
  }

  static long count(boolean[][] open, int[] columnOf, int row, boolean black) {
    if (row == open.length) {
      return black ? count(open, new int[open.length], 0, false) : 1;
    }
    long ways = 0;
    for (int column = 0; column < open.length; column++) {
      if (open[row][column] && safe(columnOf, row, column)) {
        columnOf[row] = column;
        open[row][column] = false;
        ways += count(open, columnOf, row + 1, black);
        open[row][column] = true;
      }
    }
    return ways;
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    int size = input.nextInt();
    boolean[][] open = new boolean[size][size];
    for (boolean[] row : open) {
      for (int column = 0; column < size; column++) {
        row[column] = input.nextInt() == 1;
      }
    }
    System.out.println(count(open, new int[size], 0, true));
  }
}
