#include "rooks.hpp"

long count_placements(const std::vector<std::string>& /*board*/, int /*rooks*/) { return 0; }
