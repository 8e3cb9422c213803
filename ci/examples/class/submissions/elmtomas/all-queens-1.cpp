// Lab 3, part 3. Tomas Elm
#include <iostream>
using namespace std;

int q[13], n;

bool ok(int i)
{
  int j = 1;
  while (j < i && q[j] != q[i] && q[j] + j != q[i] + i && q[j] - j != q[i] - i)
    j++;
  return j == i;
}

void go(int i)
{
  for (q[i] = 1; q[i] <= n; q[i]++)
    if (ok(i))
    {
      if (i < n)
        go(i + 1);
      else
        for (int j = 1; j <= n; j++)
          cout << q[j] << (j < n ? " " : "\n");
    }
}

int main()
{
  int t;
  cin >> t;
  for (int z = 0; z < t; z++)
  {
    cin >> n;
    go(1);
  }
}
