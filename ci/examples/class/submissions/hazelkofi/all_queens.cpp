#include <iostream>
#include <string>

int threats[12][12];

void shade(int n, int r, int c, int change) {
    for (int y = r + 1, away = 1; y < n; y++, away++) {
        threats[y][c] += change;
        if (c >= away) threats[y][c - away] += change;
        if (c + away < n) threats[y][c + away] += change;
    }
}

std::string explore(int n, int r, const std::string& start) {
    if (r >= n) return start + '\n';
    std::string lines;
    for (int c = 0; c < n; c++) {
        if (threats[r][c] > 0) continue;
        shade(n, r, c, +1);
        lines += explore(n, r + 1, start + std::to_string(c + 1) + ' ');
        shade(n, r, c, -1);
    }
    return lines;
}

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int n; cases-- && std::cin >> n;) std::cout << explore(n, 0, "");
}
