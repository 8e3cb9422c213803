#include <cstdio>

int n, k;
char grid[10][10];
bool used[10];
long long ans;

void dfs(int start, int placed) {
    if (placed == k) {
        ans++;
        return;
    }
    for (int row = start; row < n; row++) {
        for (int col = 0; col < n; col++) {
            if (grid[row][col] != '#' || used[col]) continue;
            used[col] = true;
            dfs(start + 1, placed + 1);
            used[col] = false;
        }
    }
}

int main() {
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int row = 0; row < n; row++) scanf("%s", grid[row]);
        ans = 0;
        dfs(0, 0);
        printf("%lld\n", ans);
    }
}
