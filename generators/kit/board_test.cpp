#include <gtest/gtest.h>

#include <algorithm>
#include <gauntlet/board_families.hpp>
#include <set>

namespace gauntlet::kit {
namespace {

Board drawn_board(std::string_view family, int size, std::vector<std::string_view> settings = {},
                  std::uint64_t seed = 1) {
  Random random(seed);
  return family_board(family, size, Arguments(std::move(settings)), random);
}

std::ptrdiff_t open_squares(const Board& board) {
  const std::string text = board.text();
  return std::count(text.begin(), text.end(), '#');
}

TEST(Board, TurnsMirrorsAndIsCut) {
  const Board board = Board::where(3, [](int row, int column) { return row == 0 && column < 2; });
  EXPECT_EQ(board.text('1', '0', " "), "1 1 0\n0 0 0\n0 0 0\n");
  EXPECT_EQ(board.turned().text(), "..#\n..#\n...\n");
  EXPECT_EQ(board.mirrored().text(), ".##\n...\n...\n");
  EXPECT_EQ(board.without(1, 0).text(), "#.\n..\n");
  EXPECT_FALSE(board.symmetric());
  EXPECT_TRUE(banded_board(3, 0).symmetric());
}

TEST(Board, OffersEverySmallerNeighbour) {
  std::multiset<std::string> seen;
  const auto keep = [&](const Board& smaller) { seen.insert(smaller.text()); };
  for_each_cut(banded_board(2, 0), keep);
  for_each_blocking(banded_board(2, 0), keep);
  for_each_cut(Board(1, true), keep);
  EXPECT_EQ(seen, std::multiset<std::string>({"#\n", "#\n", ".\n", ".\n", "..\n.#\n", "#.\n..\n"}));
}

TEST(BoardFamilies, HaveTheirShapes) {
  EXPECT_EQ(drawn_board("banded", 3, {"width=1"}).text(), "##.\n###\n.##\n");
  EXPECT_EQ(drawn_board("off-diagonal", 3, {"width=2"}).text(), "..#\n#..\n.#.\n");
  EXPECT_EQ(drawn_board("blocks", 2).text(), "#.\n.#\n");
  EXPECT_EQ(open_squares(drawn_board("empty", 4)), 0);
  EXPECT_EQ(open_squares(drawn_board("triangular", 4)), 10);
  EXPECT_EQ(open_squares(drawn_board("cross", 4)), 7);
  EXPECT_EQ(open_squares(drawn_board("blocked-lines", 5, {"rows=1", "columns=2"})), 12);
  EXPECT_NEAR(open_squares(drawn_board("uniform", 50, {"density=20"})), 500, 60);
  EXPECT_THROW(drawn_board("round", 4), std::invalid_argument);
}

TEST(BoardFamilies, NearFullBoardsAreAsymmetric) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Board board = drawn_board("near-full", 4, {"holes=1"}, seed);
    ASSERT_EQ(open_squares(board), 15);
    ASSERT_FALSE(board.symmetric());
  }
}

TEST(BoardFamilies, AllWorkAtEverySize) {
  for (const char* family : {"full", "empty", "uniform", "banded", "off-diagonal", "triangular",
                             "blocks", "cross", "blocked-lines", "near-full"}) {
    for (int size = 1; size <= 9; ++size) {
      ASSERT_EQ(drawn_board(family, size, {}, size).size(), size) << family;
    }
  }
}

}  // namespace
}  // namespace gauntlet::kit
