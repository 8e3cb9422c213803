#include "starter/rooks.hpp"

#include <gtest/gtest.h>

TEST(Rooks, OneRook) { EXPECT_EQ(count_placements({"#.", "##"}, 1), 3); }

TEST(Rooks, Diagonal) { EXPECT_EQ(count_placements({"#..", ".#.", "..#"}, 2), 3); }

TEST(Rooks, SharedColumn) { EXPECT_EQ(count_placements({"##", "#."}, 2), 1); }

TEST(Rooks, FullBoard) {
  const std::vector<std::string> board(6, "######");
  EXPECT_EQ(count_placements(board, 6), 720);
}
