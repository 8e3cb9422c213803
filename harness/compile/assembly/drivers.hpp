// Decides whose main function starts a program that has code from both sides.
#pragma once

#include <string>
#include <vector>

#include "compile/assembly/assembly.hpp"
#include "source/file_graph.hpp"
#include "source/programs.hpp"

namespace gauntlet::compile {

// The files of both sides, linked to each other. The student's come first.
std::vector<source::FileNode> link_both_sides(const Assembly& assembly,
                                              const std::vector<source::Language>& languages);

// The file at `unit`, and all that it includes, directly or not.
source::FileIndexes with_included(const std::vector<source::FileNode>& files, std::size_t unit);

// Whether a provided file is one of the problem's unit tests. A folder may hold those too.
bool is_unit_test(const source::FileNode& file, const Assembly& assembly);

// The provided file in which the program starts. It is empty if one of the student's does.
std::string driver_of(const Assembly& assembly, const std::vector<source::Language>& languages);

// Turns each main function of C or C++ into one that nothing calls. Every line keeps its number.
// Returns whether there was one.
bool set_main_aside(source::Sources& sources);
// A compiler's output with such a function as the student wrote it.
std::string with_main_as_written(std::string_view output);

}  // namespace gauntlet::compile
