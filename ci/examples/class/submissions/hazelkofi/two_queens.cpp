#include <algorithm>
#include <iostream>
#include <iterator>

int n, squares[8][8];

bool attacked(int r, int c, int mark) {
    for (int step : {-1, 0, 1})
        for (int y = r - 1, x = c + step; y >= 0 && x >= 0 && x < n; y--, x += step)
            if (squares[y][x] == mark) return true;
    return false;
}

int explore(int r, int mark) {
    if (r == n) return mark == 3 ? 1 : explore(0, 3);
    int found = 0;
    for (int c = n - 1; c >= 0; c--) {
        if (squares[r][c] == 1 && !attacked(r, c, mark)) {
            squares[r][c] = mark;
            found += explore(r + 1, mark)
            squares[r][c] = 1;
        }
    }
    return found;
}

int main() {
    std::cin >> n;
    for (int r = 0; r < n; r++) std::copy_n(std::istream_iterator<int>(std::cin), n, squares[r]);
    std::cout << explore(0, 2) << std::endl;
}
