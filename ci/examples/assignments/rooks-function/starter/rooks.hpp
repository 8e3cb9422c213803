#pragma once

#include <string>
#include <vector>

// Counts the ways to put `rooks` rooks on squares marked '#', with no two in one row or column.
long count_placements(const std::vector<std::string>& board, int rooks);
