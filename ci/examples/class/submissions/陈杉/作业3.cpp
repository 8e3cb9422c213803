#include <iostream>
#include <queue>
using namespace std;

// 广度优先搜索
struct Zhuangtai {
  long long lie;  // 每行四位
  int hang, shu, pie, na;
};

int main() {
  int T, N;
  cin >> T;
  while (T--) {
    cin >> N;
    queue<Zhuangtai> duilie;
    for (duilie.push({}); !duilie.empty(); duilie.pop()) {
      Zhuangtai z = duilie.front();
      if (z.hang == N) {
        for (int i = N; i--;) cout << z.lie / (1LL << 4 * i) % 16 << " \n"[i == 0];
      }
      for (int j = 1, w = 1; j <= N; j++, w *= 2)
        if (((z.shu | z.pie | z.na) & w) == 0)
          duilie.push({z.lie * 16 + j, z.hang + 1, z.shu + w, (z.pie + w) * 2, (z.na + w) / 2});
    }
  }
}
