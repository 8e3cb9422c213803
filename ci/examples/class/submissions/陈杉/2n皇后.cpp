#include <iostream>
#include <string>
#include <vector>
using namespace std;

// 每个方案存成一个字符串
int n;
char qipan[8][8];
vector<string> fangan;

void sou(string s) {
  int i = s.size();
  for (int d = 1; d < i; d++) {
    int cha = s[i - 1] - s[i - 1 - d];
    if (cha * (cha * cha - d * d) == 0) return;
  }
  if (i == n) return fangan.push_back(s);
  for (char j = 0; j < n; j++)
    if (qipan[i][+j] == '1') sou(s + j);
}

int main() {
  cin >> n;
  for (int i = 0; i < n * n; i++) cin >> qipan[i / n][i % n];
  sou("");
  int daan = 0;
  for (size_t p = 0; p < fangan.size(); p++)
    for (size_t q = p + 1; q < fangan.size(); q++) {
      int i = 0;
      while (i < n && fangan[p][i] != fangan[q][i]) i++;
      if (i == n) daan += 2;
    }
  cout << daan << "\n";
}
