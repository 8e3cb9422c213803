#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Puzzle {
    int size, pieces;
    vector<string> grid;
    vector<bool> used;
};

bool readPuzzle(Puzzle& p) {
    if (!(cin >> p.size >> p.pieces) || p.size < 0) return false;
    p.grid.assign(p.size, "");
    p.used.assign(p.size, false);
    for (string& line : p.grid) cin >> line;
    return true;
}

// Counts the ways to place the remaining pieces, from row `start` down.
long long dfs(Puzzle& p, int start, int remaining) {
    if (remaining == 0) return 1;
    long long ans = 0;
    for (int r = start; r < p.size; r++) {
        for (int c = 0; c < p.size; c++) {
            if (p.grid[r][c] == '#' && !p.used[c]) {
                p.used[c] = true;
                ans += dfs(p, start + 1, remaining - 1);
                p.used[c] = false;
            }
        }
    }
    return ans;
}

int main() {
    Puzzle p;
    while (readPuzzle(p)) cout << dfs(p, 0, p.pieces) << endl;
    return 0;
}
