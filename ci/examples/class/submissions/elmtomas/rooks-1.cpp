// Lab 3, part 1. Tomas Elm
#include <vector>
#include <string>
#include <iostream>
using namespace std;

struct Game
{
  int n, k;
  vector<string> b;
  vector<bool> vis;
};

/* the main recursion */
long long go(Game& g, int from, int left)
{
  if (left == 0)
    return 1;
  long long cnt = 0;
  for (int i = from; i < g.n; i++)
  {
    for (int j = 0; j < g.n; j++)
    {
      if (g.b[i][j] == '#' && !g.vis[j])
      {
        g.vis[j] = true;   // take it
        cnt += go(g, from + 1, left - 1);
        g.vis[j] = false;  // give it back
      }
    }
  }
  return cnt;
}

/* input */
bool load(Game& g)
{
  if (!(cin >> g.n >> g.k) || g.n < 0)
    return false;
  g.b.assign(g.n, "");
  g.vis.assign(g.n, false);
  for (string& s : g.b)
    cin >> s;
  return true;
}

int main()
{
  Game g;
  while (load(g))
    cout << go(g, 0, g.k) << endl;
  return 0;
}
