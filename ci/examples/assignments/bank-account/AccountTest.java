import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class AccountTest {
  private final Account account = new Account(50);

  @Test
  void keepsItsBalance() {
    assertEquals(50, account.balance());
  }

  @Test
  void paysOut() {
    account.withdraw(20);
    assertEquals(30, account.balance());
  }

  @Test
  void refusesOverdraft() {
    assertThrows(IllegalArgumentException.class, () -> account.withdraw(51));
  }
}
