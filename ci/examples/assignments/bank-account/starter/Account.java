public class Account {
  public Account(int balance) {}

  public int balance() {
    return 0;
  }

  /** Throws an IllegalArgumentException if the account holds less than the amount. */
  public void withdraw(int amount) {}
}
