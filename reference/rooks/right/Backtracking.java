import java.util.Scanner;

/** rooks, by plain backtracking: each row either stays empty or takes a piece in a free column. */
public class Backtracking {
  static long count(String[] board, boolean[] columnUsed, int row, int piecesLeft) {
    if (piecesLeft == 0) {
      return 1;
    }
    if (row == board.length) {
      return 0;
    }
    long ways = count(board, columnUsed, row + 1, piecesLeft);
    for (int column = 0; column < board.length; column++) {
      if (board[row].charAt(column) == '#' && !columnUsed[column]) {
        columnUsed[column] = true;
        ways += count(board, columnUsed, row + 1, piecesLeft - 1);
        columnUsed[column] = false;
      }
    }
    return ways;
  }

  public static void main(String[] args) {
    Scanner input = new Scanner(System.in);
    for (int size = input.nextInt(); size != -1; size = input.nextInt()) {
      int pieces = input.nextInt();
      String[] board = new String[size];
      for (int row = 0; row < size; row++) {
        board[row] = input.next();
      }
      System.out.println(count(board, new boolean[size], 0, pieces));
    }
  }
}
