// Splits the names of files and people into words, so that one name can be found inside another.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::grading {

struct Word {
  std::string letters;  // folded
  std::size_t begin = 0;
  std::size_t end = 0;
};

// "Lab3_TwoQueens张三" gives lab, 3, two, queens, 张, 三. The text should be in NFC.
std::vector<Word> words_of(std::string_view text);

// The words from `first` up to, but without, `last`.
struct WordRun {
  std::size_t first = 0;
  std::size_t last = 0;
};

// The last run of whole words that spells `letters`.
std::optional<WordRun> find_run(const std::vector<Word>& words, std::string_view letters);

// Returns the words without those that say what the work is, and not whose: final, lab 3, v2, 作业.
std::vector<Word> without_filler(std::vector<Word> words);
// Whether the word stands for several students, as "team" and "section" do.
bool is_group_word(const Word& word);
// Whether the text names a part of a class, as "Section A" and "计科3班" do, and no team within it.
bool is_section_name(std::string_view text);

}  // namespace gauntlet::grading
