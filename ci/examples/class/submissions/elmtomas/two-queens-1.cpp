// Lab 3, part 2. Tomas Elm
#include <iostream>
using namespace std;

int b[9][9], u[9], d1[20], d2[20], n, cnt;

void go(int i)
{
  if (i > n)
    cnt = cnt + 1;
  else
    for (int j = 1; j <= n; j++)
      if (b[i][j] == 1 && u[j] + d1[i + j] + d2[i - j + 9] == 0)
      {
        u[j]++; d1[i + j]++; d2[i - j + 9]++;
        go(i + 1);
        u[j]--; d1[i + j]--; d2[i - j + 9]--;
      }
}

int main()
{
  cin >> n;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      cin >> b[i][j];
  go(1);
  cout << cnt * cnt << endl;  // black ways times white ways
}
