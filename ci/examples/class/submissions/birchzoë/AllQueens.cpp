#include <iostream>
#include <vector>
using namespace std;

void dfs(vector<int>& pos, int size, vector<int> blocked) {
    if ((int)pos.size() == size) {
        for (int column : pos) cout << column << " ";
        cout << "\n";
    }
    int here = pos.size();
    for (int c = 0; c < size && here < size; c++) {
        if (blocked[here] >> c & 1) continue;
        vector<int> next = blocked;
        for (int r = here + 1; r < size; r++) next[r] |= 1 << c | 1 << c << (r - here) | 1 << c >> (r - here);
        pos.push_back(c + 1);
        dfs(pos, size, next);
        pos.pop_back();
    }
}

int main() {
    int size;
    cin >> size;  // the number of tests is not needed
    vector<int> pos;
    while (cin >> size) dfs(pos, size, vector<int>(size));
    return 0;
}
