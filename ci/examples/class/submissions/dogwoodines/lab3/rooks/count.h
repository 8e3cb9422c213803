#pragma once

// The ways to put k pieces on the first `rows` rows, outside the columns in `used`.
int count(char board[][10], int rows, int k, int used);
