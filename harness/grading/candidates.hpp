// Which programs of an attempt come into question for each problem, by their names alone.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "grading/inventory.hpp"

namespace gauntlet::grading {

// Keeps only the first of the files that make the same program.
FileIndexes distinct(const Inventory& files, FileIndexes programs);

// The plain programs that are not named for any problem, without the modules of a main.py.
FileIndexes nameless_programs(const Inventory& files);

// The plain programs whose names fit the target best.
enum class TestDrivers : std::uint8_t { left_out, included };
FileIndexes best_named(const Inventory& files, const MatchRules& rules, std::size_t target,
                       TestDrivers drivers);

// The files that a teacher's choice may mean. Of a disguised file it gives the entry that builds.
FileIndexes files_called(const Inventory& files, const std::string& chosen);

// The first few names, in quotes.
std::string listed(const Inventory& files, const FileIndexes& some);

}  // namespace gauntlet::grading
