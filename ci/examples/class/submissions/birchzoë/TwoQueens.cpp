#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int size;
    cin >> size;
    vector<vector<int>> grid(size, vector<int>(size));
    for (auto& line : grid)
        for (int& cell : line) cin >> cell;

    vector<vector<int>> good;
    vector<int> pos(size);
    iota(pos.begin(), pos.end(), 0);
    do {
        bool ok = true;
        for (int a = 0; a < size && ok; a++) {
            ok = grid[a][pos[a]] == 1;
            for (int b = 0; b < a && ok; b++) ok = abs(pos[a] - pos[b]) != a - b;
        }
        if (ok) good.push_back(pos);
    } while (next_permutation(pos.begin(), pos.end()));

    int ans = 0;
    for (auto& black : good)
        for (auto& white : good)
            ans += equal(black.begin(), black.end(), white.begin(), not_equal_to<int>());
    cout << ans << endl;
}
