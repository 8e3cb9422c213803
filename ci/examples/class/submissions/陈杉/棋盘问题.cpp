#include <cstring>
#include <iostream>
using namespace std;

// 记忆化搜索
int n, k, hang[9];
int jiyi[9][256];

int f(int i, int s, int geshu) {
  if (geshu == k) return 1;
  if (i == n) return 0;
  int& r = jiyi[i][s];
  if (r >= 0) return r;
  r = f(i + 1, s, geshu);
  for (int t = hang[i] & ~s; t; t &= t - 1) r += f(i + 1, s | (t & -t), geshu + 1);
  return r;
}

int main() {
  for (cin >> n >> k; n != -1; cin >> n >> k) {
    memset(jiyi, -1, sizeof(jiyi));
    memset(hang, 0, sizeof(hang));
    for (int i = 0; i < n * n; i++) {
      char ch;
      cin >> ch;
      hang[i / n] = hang[i / n] * 2 + (ch == '#');
    }
    cout << f(0, 0, 0) << "\n";
  }
}
